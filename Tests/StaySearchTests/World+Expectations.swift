import StayModel
import StayRules
import StaySearch
import Testing

extension World {
    func expectPlainClusters(of query: SearchQuery, zoom: Int) throws {
        let map = try MapClusters(of: matches(query), zoom: zoom)
        let located = plain.matches(query).compactMap { result in result.listing.location.map { ($0, result) } }
        let grids = (26 - zoom...31).lazy.map { shift in
            Dictionary(grouping: located) { point, _ in
                ((point.latitude + 90_000_000) >> shift) << 32 | (point.longitude + 180_000_000) >> shift
            }
        }
        let cells = try #require(grids.first { $0.count <= MapClusters.maxClusters }).sorted { $0.key < $1.key }
        try #require(map.clusters.count == cells.count)
        for (cluster, (_, inside)) in zip(map.clusters, cells) {
            func point(_ combine: ([Int]) -> Int?) -> Location? {
                guard let latitude = combine(inside.map(\.0.latitude)) else { return nil }
                return combine(inside.map(\.0.longitude)).map { Location(latitude: latitude, longitude: $0) }
            }
            #expect(cluster.count == inside.count)
            #expect(cluster.southWest == point { $0.min() } && cluster.northEast == point { $0.max() })
            #expect(cluster.centre == point { $0.reduce(0, +) / $0.count })
            #expect(cluster.lowestPrice == inside.map(\.1.pricePerNight).min())
            #expect(map.onlyHit(of: cluster)?.id == (inside.count == 1 ? inside[0].1.listing.id : nil))
        }
    }

    /// Checks the count, and the listings and scores of the first page and of a later one. Returns the count.
    mutating func expectPlainPages(of query: SearchQuery) throws -> Int {
        let matches = try matches(query)
        let order = Order(query.sort, in: plain.settings.schema)
        let expected = plain.sorted(plain.matches(query), by: query.sort)
        try #require(matches.count == expected.count, "\(query.queryString())")
        guard !expected.isEmpty else { return 0 }
        for offset in [0, sampler.between(0...expected.count - 1)] {
            let wanted = expected.dropFirst(offset).prefix(offset == 0 ? 400 : 3)
            let cursor =
                offset == 0 ? nil : try matches.page(in: order, offset: offset - 1, count: 1).first?.position(in: order)
            for page in [
                try matches.page(in: order, offset: offset, count: wanted.count),
                try matches.page(in: order, after: cursor, count: 3),
            ] {
                let comment: Comment = "from \(offset) of \(query.queryString())"
                #expect(page.map(\.record.id) == wanted.prefix(max(3, page.count)).map(\.listing.id), comment)
                #expect(
                    try page.map { try $0.scoreParts().sum }
                        == wanted.prefix(page.count).map(\.score), comment)
            }
        }
        return expected.count
    }
}
