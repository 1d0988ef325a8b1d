import Foundation
import StayClient

struct Listing: Decodable, Filterable, Sendable {
    let id: Int
    let pricePerNight: Int
    let guests: Int
    let amenities: [String]
}

/// Prints each status, to show that revalidation works through URLSession and nginx's gzip.
struct Reporting: Transport {
    func send(_ request: TransportRequest) async throws -> TransportResponse {
        let response = try await URLSessionTransport().send(request)
        print("status", response.status)
        return response
    }
}

let baseURL = URL(string: CommandLine.arguments[1])!
let client = SearchClient<Listing>(baseURL: baseURL)
let query = SearchQuery(filter: Filter(maxPrice: 56, minGuests: 2), sort: [.priceHighToLow], pageSize: 3)

for try await page in client.pages(for: query) {
    print("page", page.page, "of", page.totalPages, query.filter.apply(to: page.listings).map(\.id))
}

let store = SearchStore(client: client)
repeat { await store.load(query) } while store.hasNextPage && store.error == nil
print("store", store.listings.map(\.id), "of", store.totalCount)

// Each query cancels the one before it, at every stage of a request.
var loads: [Task<Void, Never>] = []
for step in 1...300 {
    loads.append(Task { await store.load(SearchQuery(filter: Filter(maxPrice: Amount(50 + step)))) })
    try await Task.sleep(for: .microseconds(10 * step))
}
for load in loads { await load.value }
print("last query", store.totalCount)

let wishlist = Wishlist((1...2_000).map { .integer($0) })
print("saved", try await client.listings(in: wishlist).count)

let reporting = SearchClient<Listing>(baseURL: baseURL, transport: Reporting())
for _ in 1...2 { print("rows", try await reporting.page(for: query).listings.count) }

do {
    _ = try await client.page(for: SearchQuery(sort: [.distance]))
} catch {
    print("refused", error.problem?.status ?? 0)
}
