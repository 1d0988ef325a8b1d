import StayModel
import StayRules
import TestSupport
import Testing

@testable import StayImport

struct SyntheticCatalogTests {
    private static let firstDay = CalendarDay(year: 2027, month: 3, day: 9)!
    private static let catalog = SyntheticCatalog(count: 1_500, seed: 1, firstDay: firstDay)
    private static let listings = Array(catalog)

    @Test func aListingDependsOnlyOnItsSeedAndIndex() {
        #expect(SyntheticCatalog(count: 1_500, seed: 1, firstDay: Self.firstDay)[700] == Self.listings[700])
        let other = SyntheticCatalog(count: 1_500, seed: 2, firstDay: Self.firstDay)
        #expect(zip(other.prefix(50), Self.listings).allSatisfy { $0.location != $1.location })
    }

    @Test func citiesAreUnevenAndInNoOrder() {
        let cities = Self.listings.map { $0[text: .place]?.split(separator: ", ").last }
        let sizes = Dictionary(grouping: cities) { $0 }.values.map(\.count).sorted()
        #expect(sizes.count == 8)
        #expect(sizes[7] > 2 * sizes[0])
        #expect(zip(cities, cities.dropFirst()).count { $0 != $1 } > 1_000)
    }

    @Test func listingsAreVaried() {
        #expect(Set(Self.listings.flatMap(\.amenities)).count == 40)
        #expect(Set(Self.listings.map(\.title)).count > 1_400)
        #expect(Self.listings.allSatisfy { ($0.rating == nil) == ($0[.reviewCount] == 0) })
    }

    @Test func calendarsHoldAYearOfBookingsPricesAndRules() {
        let entries = Self.listings.flatMap(\.calendar)
        #expect(entries.allSatisfy { Self.firstDay <= $0.start && $0.start < $0.end })
        let booked = entries.filter(\.rules.blocked)
        #expect(booked.map(\.end).max() == Self.firstDay.advanced(by: 365))
        let share = Double(booked.map { $0.start.distance(to: $0.end) }.reduce(0, +)) / Double(365 * 1_500)
        #expect((0.2...0.5).contains(share))
        #expect(entries.contains { $0.rules.price != nil && $0.rules.minNights != nil })
        #expect(entries.contains { $0.rules.noCheckIn })
    }

    @Test func aLargeCatalogHasAHundredCitiesWithTheirTaxes() {
        let settings = SyntheticCatalog(count: 1_000_000, seed: 1, firstDay: Self.firstDay).settings
        #expect(Set(City.all.map(\.name)).count == 100)
        #expect(Set(City.all.map(\.taxRegion)) == Set(settings.taxes.keys))
        let names = City.all.flatMap(\.neighbourhoods).map(\.name)
        #expect(City.knownCentres.keys.allSatisfy { known in names.count { $0 == known } == 1 })
    }

    @Test(arguments: [SyntheticCatalog.firstDays.lowerBound, SyntheticCatalog.firstDays.upperBound])
    func staysWithinTheSupportedYears(firstDay: CalendarDay) {
        let entries = SyntheticCatalog(count: 200, seed: 3, firstDay: firstDay).flatMap(\.calendar)
        #expect(
            entries.allSatisfy { CalendarDay.supported.contains($0.start) && CalendarDay.supported.contains($0.end) })
    }
}
