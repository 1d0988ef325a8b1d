import StayModel
import StayRules
import TestSupport
import Testing

struct HotelsTests {
    @Test(arguments: Transport.allCases)
    func theHotelAppGetsItsBareArray(transport: Transport) throws {
        let client = try transport.client([
            Listing("9", "Grand", price: 200) {
                $0.rating = Rating(millionths: 8_500_000)
                $0.amenities = ["Breakfast", "Wi-Fi"]
            },
            Listing("007", "Bond"), Listing(3, "Inn") { $0.amenities = ["Parking"] },
        ])
        let grand: JSON = [
            "id": 9, "name": "Grand", "price": 200, "guestRating": 8.5, "breakfast": true, "parking": false,
            "airportShuttle": false, "wifiIncluded": true,
        ]
        #expect(try client.get("/api/hotels?breakfast=true&parking=false") == [grand])
        #expect(try client.get("/api/hotels?sort=whatever").map("id") == [9, "007", 3])
        #expect(try client.get("/api/hotels?sort=priceLowToHigh").map("id") == ["007", 3, 9])
        #expect(try client.get("/api/hotels?sort=guestRating").map("guestRating") == [8.5, 0, 0])
        let response = try client.request("/api/hotels?maxPrice=100&limit=1&page=2")
        #expect(try response.json().map("id") == [3])
        #expect(response.headers["X-Total-Count"] == "2" && response.headers["X-Has-Next-Page"] == "false")
    }
}
