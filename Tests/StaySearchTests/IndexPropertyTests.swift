import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySupport
import TestSupport
import Testing

/// Holds the index to `PlainSearch` on seeded catalogs and queries.
struct IndexPropertyTests {
    private struct World {
        var sampler: Sampler
        let plain: PlainSearch
        let context: SearchContext

        init(seed: UInt64, size: Int, tileCapacity: Int) {
            sampler = Sampler(seed: seed)
            let settings = sampler.settings()
            let listings = sampler.listings(size)
            let today = seed % 2 == 0 ? Sampler.firstDay.advanced(by: 5) : nil
            plain = PlainSearch(listings: listings, settings: settings, today: today)
            context = SearchContext(
                snapshot: Snapshot(listings, settings: settings, tileCapacity: tileCapacity), today: today,
                deadline: Deadline(after: .seconds(3_600)))
        }

        mutating func nextQuery() -> SearchQuery { sampler.query(for: plain.listings, in: plain.settings.currency) }
    }

    @Test(arguments: [(1, 40), (2, 130), (3, 4_096)] as [(UInt64, Int)])
    func everyPageIsThePlainOne(seed: UInt64, tileCapacity: Int) throws {
        var world = World(seed: seed, size: 400, tileCapacity: tileCapacity)
        var queriesWithMatches = 0
        for _ in 0..<40 {
            let query = world.nextQuery()
            let matches = try Matches(Criteria(query), in: world.context)
            let order = Order(query.sort)
            var expected = world.plain.matches(query)
            try #require(matches.count == expected.count, "\(query.queryString())")
            guard !expected.isEmpty else { continue }
            queriesWithMatches += 1

            // Nothing is skipped when every match is asked for, so that gives each score.
            let all = try matches.page(in: order, count: expected.count)
            if query.sort.contains(.recommended) {
                let scores = Dictionary(uniqueKeysWithValues: all.map { ($0.record.id, $0.scoreParts.sum) })
                for index in expected.indices { expected[index].score = scores[expected[index].listing.id] ?? -1 }
            }
            let ids = PlainSearch.sorted(expected, by: query.sort).map(\.listing.id)
            #expect(all.map(\.record.id) == ids, "\(query.queryString())")
            for offset in [0, world.sampler.between(0...ids.count - 1)] {
                let wanted = Array(ids.dropFirst(offset).prefix(3))
                let cursor = offset == 0 ? nil : all[offset - 1].position
                let byOffset = try matches.page(in: order, offset: offset, count: 3)
                let byCursor = try matches.page(in: order, after: cursor, count: 3)
                #expect(byOffset.map(\.record.id) == wanted, "offset \(offset) of \(query.queryString())")
                #expect(byCursor.map(\.record.id) == wanted, "cursor \(offset) of \(query.queryString())")
            }
        }
        #expect(queriesWithMatches > 15)
    }

    @Test func aBoundAtAListingsOwnTotalOrPriceKeepsIt() throws {
        var world = World(seed: 5, size: 200, tileCapacity: 100)
        for nights in [1, 2, 7, 33] {
            let filter = Filter(minGuests: 2, dateRange: DateRange(checkIn: Sampler.firstDay, nights: nights))
            let results = world.plain.matches(SearchQuery(filter: filter))
            for _ in 0..<8 {
                let chosen = world.sampler.pick(results)
                let currency = world.plain.settings.currency
                var byTotal = SearchQuery(filter: filter)
                var byPrice = SearchQuery(filter: filter)
                byTotal.filter.minTotal = currency.amount(chosen.total)
                byTotal.filter.maxTotal = currency.amount(chosen.total)
                byPrice.filter.maxPrice = currency.amount(chosen.pricePerNight)
                #expect(
                    try Matches(Criteria(byTotal), in: world.context).count
                        == results.count { $0.total == chosen.total })
                #expect(
                    try Matches(Criteria(byPrice), in: world.context).count
                        == results.count { $0.pricePerNight <= chosen.pricePerNight })
            }
        }
    }

    @Test func facetsCountWhatThePlainSearchFinds() throws {
        var world = World(seed: 6, size: 250, tileCapacity: 100)
        func tally(_ labels: [[String]]) -> [[UInt8]: Int] {
            labels.flatMap { Set($0.map(Folding.label)) }.reduce(into: [:]) { $0[$1, default: 0] += 1 }
        }
        func tally(_ counts: [Facets.Count]?) -> [[UInt8]: Int] {
            Dictionary(uniqueKeysWithValues: (counts ?? []).map { (Folding.label($0.value), $0.count) })
        }
        for _ in 0..<20 {
            let query = world.nextQuery()
            var anyCategory = query
            var anyPrice = query
            anyCategory.categories = []
            anyPrice.filter.minPrice = nil
            anyPrice.filter.maxPrice = nil
            let facets = try Matches(Criteria(query), in: world.context).facets(Set(Facet.allCases))
            #expect(tally(facets.amenities) == tally(world.plain.matches(query).map(\.listing.amenities)))
            #expect(
                tally(facets.category)
                    == tally(world.plain.matches(anyCategory).compactMap(\.listing.category).map { [$0] }))

            let prices = world.plain.matches(anyPrice).map { world.plain.settings.currency.amount($0.pricePerNight) }
            let buckets = try #require(facets.price)
            #expect(buckets.map(\.count).reduce(0, +) == prices.count)
            for bucket in buckets {
                #expect(
                    bucket.count
                        == prices.count { price in price >= bucket.from && bucket.to.map { price < $0 } ?? true })
            }
        }
    }

    @Test func mapClustersHoldEachMatchOnceWithTheLowestPrice() throws {
        var world = World(seed: 7, size: 250, tileCapacity: 100)
        for _ in 0..<20 {
            let query = world.nextQuery()
            let matches = try Matches(Criteria(query), in: world.context)
            let map = try MapClusters(of: matches, zoom: world.sampler.pick([0, 9, 13, 22]))
            let clusters = map.clusters
            let located = world.plain.matches(query).compactMap { result in result.listing.location.map { ($0, result) }
            }
            #expect(clusters.map(\.count).reduce(0, +) == located.count)
            for cluster in clusters {
                let inside = located.filter { point, _ in
                    (cluster.southWest.latitude...cluster.northEast.latitude).contains(point.latitude)
                        && (cluster.southWest.longitude...cluster.northEast.longitude).contains(point.longitude)
                }
                #expect(cluster.count == inside.count)
                #expect(cluster.lowestPrice == inside.map(\.1.pricePerNight).min())
                #expect(map.onlyListing(of: cluster)?.id == (inside.count == 1 ? inside[0].1.listing.id : nil))
            }
        }
    }
}
