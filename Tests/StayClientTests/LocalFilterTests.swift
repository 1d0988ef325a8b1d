import Foundation
import StayClient
import Testing

/// The least that an app's type can have.
private struct Home: Filterable, Equatable {
    var pricePerNight = 100
    var guests = 2
    var amenities = ["WiFi", "Café"]
}

private struct Detailed: Filterable {
    var pricePerNight = 100.0
    var guests = 2
    var amenities: Set<String> = []
    var facts: ListingFacts
}

private func days(_ first: Int, _ last: Int) -> DateRange {
    DateRange(checkIn: CalendarDay(year: 2027, month: 7, day: first)!, nights: last - first)
}

struct LocalFilterTests {
    @Test func anInactiveFilterHidesNothing() {
        let homes = [Home(pricePerNight: .max), Home(pricePerNight: 0, guests: 0, amenities: [])]
        #expect(!Filter().isActive && Filter().apply(to: homes) == homes)
    }

    @Test func boundsAreInclusive() {
        let homes = [99, 100, 200, 201].map { Home(pricePerNight: $0) } + [Home(guests: 1)]
        let kept = Filter(minPrice: 100, maxPrice: 200, minGuests: 2).apply(to: homes)
        #expect(kept.map(\.pricePerNight) == [100, 200])
        #expect(Filter(maxPrice: 19.99).matches(Detailed(pricePerNight: 19.99, facts: ListingFacts())))
        #expect(Decimal(string: "19.99")?.asAmount == 19.99)
        #expect((19.99 as Amount).decimalValue == Decimal(string: "19.99"))
    }

    @Test func amenitiesAreComparedFolded() {
        #expect(Filter(requiredAmenities: ["wi-fi", "CAFE"]).matches(Home()))
        #expect(!Filter(requiredAmenities: ["wi-fi", "Pool"]).matches(Home()))
    }

    @Test(arguments: [
        Filter(pets: 1), Filter(minRating: 4), Filter(minBedrooms: 0), Filter(ids: ["other"]),
        Filter(dateRange: days(1, 3)), Filter(boundingBox: BoundingBox(west: 0, south: 0, east: 1, north: 1)),
        Filter(near: Coordinate(latitude: 0, longitude: 0), radiusKm: 5),
    ])
    func onlyWhatIsKnownCanHideAListing(filter: Filter) {
        let facts = ListingFacts(
            id: 1, rating: .known(nil), bedrooms: .known(nil), coordinate: .known(nil), petsAllowed: false,
            blocked: [days(2, 3)])
        #expect(filter.matches(Home()))
        #expect(!filter.matches(Detailed(facts: facts)))
    }

    @Test func aStayFitsTheGapBetweenTwoBookings() {
        let home = Detailed(facts: ListingFacts(blocked: [days(7, 20), days(1, 5), days(2, 3)]))
        #expect(Filter(dateRange: days(5, 7)).matches(home))
        #expect(!Filter(dateRange: days(5, 8)).matches(home))
        #expect(Filter(dateRange: days(1, 22), nights: 2).matches(home))
        #expect(!Filter(dateRange: days(1, 22), nights: 3).matches(home))
        #expect(Filter(dateRange: days(1, 23), nights: 3).matches(home))
    }

    @Test func aBoxMayCrossTheAntimeridian() {
        let filter = Filter(boundingBox: BoundingBox(west: 170, south: -20, east: -170, north: 0))
        let places = [179.0, -175, -170, 0, 169].map {
            Detailed(facts: ListingFacts(coordinate: .known(Coordinate(latitude: -17, longitude: $0))))
        }
        #expect(places.map { filter.matches($0) } == [true, true, true, false, false])
    }

    @Test func laterKeysBreakTiesAndMissingValuesComeLast() {
        let rows: [(ListingID, Double, Double?)] = [("b", 90, nil), (2, 90, 4), ("a", 80, 4), (1, 90, 4), (3, 99, 5)]
        let homes = rows.map { Detailed(pricePerNight: $1, facts: ListingFacts(id: $0, rating: .known($2))) }
        #expect(homes.sorted(by: [.guestRating, .priceHighToLow]).map(\.facts.id) == [3, 1, 2, "a", "b"])
        #expect(homes.sorted(by: [.recommended]).map(\.facts.id) == rows.map(\.0))
    }
}
