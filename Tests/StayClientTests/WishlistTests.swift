import Foundation
import StayClient
import StayRules
import TestSupport
import Testing

struct WishlistTests {
    @Test func togglingAddsAndRemovesAnIDHoweverItIsSpelt() {
        var wishlist = Wishlist([1, "b"])
        wishlist.toggle("1")
        wishlist.toggle(3)
        #expect(wishlist.ids == ["b", 3] && wishlist == Wishlist([3, "b"]))
    }

    @Test func itIsStoredWithAVersion() throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let stored = try encoder.encode(Wishlist(["b", 9_007_199_254_740_993]))
        #expect(String(decoding: stored, as: UTF8.self) == #"{"ids":["b",9007199254740993],"version":1}"#)
        #expect(try JSONDecoder().decode(Wishlist.self, from: stored).ids == ["b", 9_007_199_254_740_993])

        let error = #expect(throws: DecodingError.self) {
            try JSONDecoder().decode(Wishlist.self, from: Data(#"{"version": 2, "ids": []}"#.utf8))
        }
        #expect(String(describing: error).contains("version 2"))
    }

    @Test(arguments: ["", "id,", String(repeating: "é", count: 60)])
    func aLongWishlistComesInItsOrderThroughShortURLs(prefix: String) async throws {
        let ids = (1...600).map { ListingID.string("\(prefix)\($0)") }
        let client = SearchClient(TestClient(ids.map { Listing($0) })) {
            #expect($0.absoluteString.utf8.count <= 8_000)
        }
        let impossible: [ListingID] = ["gone", "", .string(String(repeating: "x", count: 200))]
        #expect(try await client.listings(in: Wishlist(impossible + ids.reversed())).map(\.id) == ids.reversed())
    }

    @Test func aFilterNarrowsItAndAnEmptyOneAsksNothing() async throws {
        let server = TestClient([Listing(1, price: 50), Listing(2, price: 500), Listing(3, price: 50)])
        let cheap = try await SearchClient(server).listings(in: Wishlist([1, 2]), matching: Filter(maxPrice: 99))
        #expect(cheap.map(\.id) == [1])
        let silent = SearchClient(server) { Issue.record("Asked for \($0)") }
        #expect(try await silent.listings(in: Wishlist()).isEmpty)
    }
}
