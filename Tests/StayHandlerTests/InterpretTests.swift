import Foundation
import StayModel
import StaySupport
import TestSupport
import Testing

/// Today is Tuesday, 1 June 2027.
struct InterpretTests {
    private let client: TestClient

    init() throws {
        client = try TestClient(
            catalog: """
                {"currency": "USD", "languages": ["en"], "attributes": {"bathrooms": "number"},
                 "exchangeRates": {"EUR": 0.5}, "listings": [
                {"id": 1, "title": "Harbor loft", "price": 150, "guests": 5, "bedrooms": 2},
                {"id": 2, "title": "Harbor villa", "price": 250, "guests": 5, "bedrooms": 2},
                {"id": 3, "title": "Hill loft", "price": 100, "guests": 5, "bedrooms": 2}]}
                """)
    }

    private func page(_ text: String, _ others: String = "") throws -> JSON {
        try client.get("/api/listings?interpret=true&q=\(text.percentEncoded)\(others)")
    }

    /// The parameters in order, a bar, and the words that are left.
    private func reading(_ text: String, _ others: String = "") throws -> String {
        let interpretation = try page(text, others)["interpretation"]
        guard case .object(let parameters) = interpretation["parameters"] else { return "refused" }
        let items = parameters.map { "\($0.key)=\($0.value.text ?? "")" }.sorted()
        return "\(items.joined(separator: "&"))|\(interpretation["q"].text ?? "")"
    }

    @Test func aSentenceIsTheSameSearchAsItsParameters() throws {
        let page = try page("2 bedrooms for 5 near the harbour, 3-6 May, under 200 a night")
        #expect(
            page["interpretation"]["phrases"].map("text") == ["2 bedrooms", "for 5", "3-6 May", "under 200 a night"])
        let spelled = "q=near+the+harbour&minBedrooms=2&minGuests=5&checkIn=2028-05-03&checkOut=2028-05-06&maxPrice=200"
        #expect(
            try page["listings"] == client.get("/api/listings?\(spelled)")["listings"]
                && page["listings"].map("id") == [1])
    }

    @Test(arguments: [
        ("loft for two", "minGuests=2|loft"), ("sleeps 6", "minGuests=6|"),
        ("for a couple in Bled", "minGuests=2|in Bled"),
        ("2 adults and 2 kids", "children=2&minGuests=4|"), ("2 adults + 1 child (7)", "occupancy=2-7|"),
        ("family of 4, kids aged 4 and 11, 3-6 Aug", "checkIn=2027-08-03&checkOut=2027-08-06&occupancy=2-4,11|"),
        ("with a dog and 2 cats", "pets=3|"), ("Pet-friendly cabin", "pets=1|cabin"),
        ("3+ BR, 1.5 baths", "filter=bathrooms >= 1.5&minBedrooms=3|"),
        ("loft with free cancellation", "freeCancellation=true|loft"),
        ("a 2 bedroom for 4 please", "minBedrooms=2&minGuests=4|"), ("pet friendly with 2 dogs", "pets=2|"),
        ("no stairs, under 90 a night", "maxPrice=90|no stairs"), ("kid friendly for 4", "minGuests=4|kid friendly"),
        ("two-bedroom", "minBedrooms=2|"),
        ("2 bed flat", "minBedrooms=2|flat"),
        ("July 3rd to 6th", "checkIn=2027-07-03&checkOut=2027-07-06|"),
        ("28 Dec – 2 Jan 2029", "checkIn=2028-12-28&checkOut=2029-01-02|"),
        ("2027-09-01 until 2027-09-04", "checkIn=2027-09-01&checkOut=2027-09-04|"),
        ("a week from 1 June", "checkIn=2027-06-01&checkOut=2027-06-08|"),
        ("3 nights in December", "checkIn=2027-12-01&checkOut=2028-01-01&nights=3|"),
        ("tonight", "checkIn=2027-06-01&checkOut=2027-06-02|"),
        ("this weekend", "checkIn=2027-06-04&checkOut=2027-06-06|"),
        ("$100-1,200.50/night", "maxPrice=1200.5&minPrice=100|"),
        ("90 a night or less", "maxPrice=90|"), ("below €80 per night", "currency=EUR&maxPrice=80|"),
        ("tomorrow for 2 nights, max 900 in total", "checkIn=2027-06-02&checkOut=2027-06-04&maxTotal=900|"),
        ("Under $150", "maxPrice=150|"), ("under 200", "maxPrice=200|"), ("200 a night", "maxPrice=200|"),
        ("$100 max", "maxPrice=100|"), ("between 100 and 200 with a sauna", "maxPrice=200&minPrice=100|with a sauna"),
        ("nothing over 200", "maxPrice=200|"), ("don't want to pay more than 200 a night", "maxPrice=200|"),
        ("no pets, for 2, sauna", "minGuests=2|no pets, sauna"), ("2 rooms", "minBedrooms=2|"),
        ("cheapest loft", "sort=priceLowToHigh|loft"), ("best rated", "sort=guestRating|"),
        ("cheapest week in July", "checkIn=2027-07-01&checkOut=2027-08-01&nights=7&sort=totalLowToHigh|"),
        ("next weekend", "checkIn=2027-06-11&checkOut=2027-06-13|"),
        ("Friday to Monday", "checkIn=2027-06-04&checkOut=2027-06-07|"),
        ("a weekend in May", "checkIn=2028-05-01&checkInDays=fri&checkOut=2028-06-01&nights=2|"),
        ("a week in December or January", "checkIn=2027-12-01&checkOut=2028-02-01&nights=7|"),
        ("me and 3 friends", "minGuests=4|"), ("me, my wife and our two kids", "children=2&minGuests=4|"),
        ("2 adults and 2 teens", "children=2&minGuests=4|"), ("for my parents", "minGuests=2|"),
        ("2 adults and a toddler", "children=1&minGuests=3|toddler"), ("group of 12 friends", "minGuests=12|"),
        ("$100 or more", "minPrice=100|"), ("nothing less than $100", "minPrice=100|"),
        ("under 1.5k", "maxPrice=1500|"),
        ("$500 for 3 nights from July 3", "checkIn=2027-07-03&checkOut=2027-07-06&maxTotal=500|"),
        ("total budget of 600 tonight", "checkIn=2027-06-01&checkOut=2027-06-02&maxTotal=600|"),
        ("Friday 2 July to Sunday 4 July", "checkIn=2027-07-02&checkOut=2027-07-04|"),
        ("the last weekend in July", "checkIn=2027-07-30&checkOut=2027-08-01|"),
        ("our dog is coming", "pets=1|is coming"),
    ])
    func reads(text: String, expected: String) throws {
        #expect(try reading(text) == expected)
    }

    @Test(arguments: [
        "under 900 total", "under £80 a night", "under 1.200 a night",
        "under 50 a night per person",
        "3/6 to 5/6", "3 nights", "6-3 May", "30-31 February", "28 May to 4 June", "in May",
        "2 beds",
        "up to 2 bedrooms", "2-3 bedrooms", "2 bedrooms, 3 bedrooms", "no pets", "non-refundable",
        "not fully refundable", "isn't refundable",
        "no small dogs allowed", "2 adults and a child aged 6 months",
        "2 adults and kids aged 4-11",
        "family of 4 plus 2 friends", "for twenty five people",
        "leaving on 6 May, 3 nights",
        "3 May - 6 May or 10-13 May", "100,50-150 a night", "dog park",
        "for 2 and 2 kids",
        "2 kids", "up to 4", "kids under 12", "within 30 minutes", "900 a month", "not the cheapest",
        "Friday Harbor for 2 nights", "my wife's birthday",
        "for 5 stars", "a guest house", "May Cottage", "3 kids aged 4 and 11 with 2 adults for 9",
    ])
    func leavesWhatIsUnclear(text: String) throws {
        #expect(try reading(text) == "|\(text)")
    }

    @Test func anExplicitParameterWins() throws {
        let others = "&occupancy=1&maxPrice=300&checkIn=2027-07-01&checkOut=2027-07-02&filter=bathrooms+NOT+EXISTS"
        #expect(
            try reading("villa for 9, 3-6 May, under 200 a night, 2 baths, 2 bedrooms", others) == "minBedrooms=2|villa"
        )
        #expect(try page("villa for 9, under 200 a night", others)["listings"].map("id") == [2])
        #expect(try reading("under €80 a night", "&currency=USD") == "|under €80 a night")
    }

    @Test(arguments: [("20 people", "&rooms=auto"), ("tonight", "&nights=3&checkIn=2027-07-01&checkOut=2027-07-09")])
    func aPhraseThatAParameterRulesOutCausesNoRefusal(text: String, others: String) throws {
        #expect(try page(text, others)["errors"] == .absent)
    }

    @Test func noSentenceIsRefusedForWhatItWasTakenToMean() throws {
        let words = """
            for 0 1 2 31 50 365 2199 1.5 99999999999999 - to and , May dec nights week a night total under over between \
            $ € kids aged adults family of dog baths bedrooms in from tonight ( ) rooms weekend next cheapest friday me my friends or
            """.split(separator: " ")
        var random = SeededRandom(seed: 16)
        var understood = 0
        for _ in 0..<600 {
            let text = (0..<Int.random(in: 2...12, using: &random)).map { _ in words.randomElement(using: &random)! }
                .joined(separator: " ")
            let page = try page(text)
            #expect(page["errors"] == .absent, "\(text)")
            understood += page["interpretation"]["phrases"].elements.count
        }
        #expect(understood > 50)
    }
}
