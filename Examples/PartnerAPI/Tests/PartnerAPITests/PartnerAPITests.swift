import PartnerAPI
import StayKit
import StayKitTesting
import Testing

struct PartnerAPITests {
    let client: TestClient
    let key: Headers = ["X-API-Key": "sesame"]
    let august = "checkIn=2027-08-02&checkOut=2027-08-04"

    init() throws {
        let handler = try Handler(
            listings: [
                Listing(id: 1, title: "Loft", pricePerNight: 100, guests: 2),
                Listing(id: 2, title: "Barn", pricePerNight: 250, guests: 6),
            ],
            settings: #"{"serviceFeePercent": 10, "today": "2027-06-01"}"#)
        client = TestClient(partnerAPI(around: handler, keys: ["sesame"]))
    }

    @Test(arguments: ["/api/listings", "/api/listings/", "/api/checkout"])
    func nothingIsAnsweredWithoutTheKey(path: String) throws {
        #expect(try client.request(path).status == 401)
        #expect(try client.request(path, headers: ["X-API-Key": "sesamo"]).status == 401)
    }

    @Test func aPartnerSearches() throws {
        #expect(try client.ids("maxPrice=200", headers: key) == [1])
    }

    @Test func theCheckoutChargesWhatTheSearchShowed() throws {
        let shown = try client.get("/api/listings?\(august)&guests=2&maxPrice=200", headers: key)["listings"][0]
        let bill = try client.get("/api/checkout?id=1&\(august)&guests=2", headers: key)
        #expect(bill == ["total": 220, "nights": 2])
        #expect(bill["total"] == shown["quote"]["total"])
    }

    @Test func theCheckoutRefusesATotalThatHasChanged() throws {
        #expect(try client.get("/api/checkout?id=1&\(august)&guests=2&total=220", headers: key)["total"] == 220)
        let refusal = try client.get("/api/checkout?id=1&\(august)&guests=2&total=200", headers: key)
        #expect(refusal["status"] == 409 && refusal["errors"].map("code") == ["totalChanged"])
    }

    @Test func theCheckoutRefusesAPartyThatDoesNotFit() throws {
        let refusal = try client.get("/api/checkout?id=1&\(august)&guests=3", headers: key)
        #expect(refusal["status"] == 409 && refusal["errors"].map("code") == ["tooManyGuests"])
    }
}
