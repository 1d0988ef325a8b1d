import StayIndex
import StayModel
import StayRules
import StaySearch
import TestSupport

/// A seeded catalog, both indexed and plain, with a stream of queries for it.
struct World {
    var sampler: Sampler
    let plain: PlainSearch
    let context: SearchContext

    init(seed: UInt64, size: Int, tileCapacity: Int = Tile.capacity, isOneCity: Bool = false) {
        sampler = Sampler(seed: seed, isOneCity: isOneCity)
        let settings = sampler.settings()
        let listings = sampler.listings(size)
        let today = seed % 2 == 0 ? Sampler.firstDay.advanced(by: 5) : nil
        plain = PlainSearch(listings: listings, settings: settings, today: today)
        context = SearchContext(
            snapshot: Snapshot(listings, settings: settings, tileCapacity: tileCapacity), today: today,
            deadline: Deadline(after: .seconds(3_600)))
    }

    mutating func nextQuery() -> SearchQuery { sampler.query(for: plain.listings, in: plain.settings.currency) }

    func matches(_ query: SearchQuery) throws -> Matches {
        try Matches(Criteria(query, in: plain.settings), in: context)
    }
}
