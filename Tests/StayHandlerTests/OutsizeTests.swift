import StayHandler
import StayModel
import StayRules
import StaySupport
import TestSupport
import Testing

/// Rows and requests that are far larger than usual, but within the limits.
struct OutsizeTests {
    @Test func aPlaceOfVeryManyPartsIsSuggestedByItsWidestAreas() throws {
        let place = (0..<20_000).map { "a\($0)" }.joined(separator: ",") + ", Lisbon"
        let client = TestClient([Listing(1) { $0[text: .place] = place }])
        #expect(try client.get("/api/listings?q=a17")["totalCount"] == 1)
        let places = try client.get("/api/suggest?q=lisbon&limit=20")["suggestions"].elements.filter {
            $0["type"] == "place"
        }
        #expect(places.count == 10 && places.contains { $0["text"] == "Lisbon" })
    }

    @Test func aLongRunOfMarksIsOrderedAsAShortOneIs() {
        // Hebrew points, which folding keeps: combining classes 14 and 10.
        func points(_ pattern: String) -> String { String(repeating: pattern, count: 50_000) }
        #expect(
            Folding.fold("א" + points("\u{5B4}\u{5B0}")) == Array(("א" + points("\u{5B0}") + points("\u{5B4}")).utf8))
    }

    @Test func aHugeTitleIsSuggestedByItsStart() throws {
        let client = TestClient([Listing(1, "Lofts" + String(repeating: "é", count: 50_000))])
        let text = try client.get("/api/suggest?q=loft")["suggestions"].elements.first?["text"].text
        #expect(text == "Lofts" + String(repeating: "é", count: 509))
    }

    @Test func manyNestedEntriesSettleAsTheySay() {
        let middle = day("2100-01-01")
        let entries = (0..<20_000).map { depth in
            CalendarEntry(
                start: middle.advanced(by: depth - 20_000), end: middle.advanced(by: 20_000 - depth),
                rules: DayRules(blocked: depth == 19_990, price: depth + 1, minNights: depth == 7 ? 3 : nil))
        }
        let spans = Schedule.settled(entries)
        let schedule = DayTable(spans, during: middle.advanced(by: -20_000)...middle.advanced(by: 100))
        #expect(spans.count == 39_999)
        #expect(schedule[middle] == DayRules(blocked: true, price: 20_000, minNights: 3))
        #expect(schedule[middle.advanced(by: -19_995)] == DayRules(price: 6))
        #expect(schedule[middle.advanced(by: 100)] == DayRules(price: 19_900, minNights: 3))
    }

    @Test func anEmptyPageIsGivenWithoutItsHintsWhenTimeIsUp() throws {
        let listing = Listing(1) { $0.location = Location(latitude: 50_000_000, longitude: 5_000_000) }
        let target = "/api/listings?bbox=0,0,1,1&maxPrice=500"
        #expect(try TestClient([listing]).get(target)["relaxations"].map("drop") == ["bbox"])
        let late = try TestClient([listing], options: RouterOptions(deadline: .zero)).get(target)
        #expect(late["totalCount"] == 0 && late["relaxations"] == .absent)
    }
}
