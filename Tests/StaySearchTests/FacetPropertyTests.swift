import Foundation
import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySupport
import TestSupport
import Testing

struct FacetPropertyTests {
    @Test(arguments: [false, true])
    func facetsCountWhatThePlainSearchFinds(hasPriceRules: Bool) throws {
        var world = World(seed: 6, size: 200, tileCapacity: 100, hasPriceRules: hasPriceRules)
        for _ in 0..<12 {
            let query = world.nextQuery()
            try world.expectPlainFacets(FacetSubject.all(in: Sampler.schema), of: query)
        }
    }

    @Test func manyValuesShareAtMostFortyRangesAndAStrayHasItsOwn() throws {
        let schema = Schema(declaring: ["size": .number(.decimal)])
        var settings = CatalogSettings()
        settings.schema = schema
        let sizes = Array(1...300) + [900_000]
        let listings = sizes.map { size in
            Listing(.integer(Int64(size))) { $0["size", in: schema] = .scalar(size * 1_000_000) }
        }
        let ranges = try TestClient(listings, settings: settings).get("/api/listings?facets=size")["facets"]["size"]
            .elements
        #expect(ranges.count == 32)
        #expect(ranges[0] == ["min": 1, "max": 3, "count": 3])
        #expect(ranges[2] == ["min": 10, "max": 19, "count": 10])
        #expect(ranges[31] == ["min": 299, "max": 900_000, "count": 3])
    }
}

extension World {
    func expectPlainFacets(_ subjects: [FacetSubject], of query: SearchQuery) throws {
        let matches = try matches(query)
        var known: [SearchQuery: [PlainSearch.Result]] = [:]
        for subject in subjects where subject.name != "total" || query.filter.dateRange != nil {
            let lifted = query.lifting(subject.name)
            let results = known[lifted] ?? plain.matches(lifted)
            known[lifted] = results
            let comment: Comment = "\(subject.name) of \(query.queryString())"
            switch try matches.facet(subject, limit: 2_000) {
            case .amounts(let buckets):
                let amounts = results.map {
                    plain.currency(of: query).amount(subject.name == "total" ? $0.total : $0.pricePerNight)
                }
                let counts = buckets.map { bucket in
                    amounts.count { amount in amount >= bucket.from && bucket.to.map { amount < $0 } ?? true }
                }
                #expect(buckets.map(\.count) == counts && counts.reduce(0, +) == amounts.count, comment)
            case .ranges(let ranges, _):
                let values = results.compactMap { scalar(subject.name, of: $0.listing) }
                let counts = ranges.map { range in values.count { (range.min...range.max).contains($0) } }
                #expect(ranges.map(\.count) == counts && counts.reduce(0, +) == values.count, comment)
                #expect(ranges.count <= 40 && zip(ranges, ranges.dropFirst()).allSatisfy { $0.max < $1.min }, comment)
                #expect(Set(values).count > 40 || ranges.count == Set(values).count, comment)
            case .values(let values, let type):
                let held = results.flatMap { result in
                    type == .boolean
                        ? Set([scalar(subject.name, of: result.listing)].compactMap { $0.map { [UInt8($0)] } })
                        : PlainAttributes(listing: result.listing, schema: Sampler.schema).labels(subject.name)
                }
                let counted = values.map { value, count -> ([UInt8], Int) in
                    if case .text(let label) = value {
                        (Folding.label(label), count)
                    } else {
                        ([value == .scalar(1) ? 1 : 0], count)
                    }
                }
                #expect(
                    Dictionary(uniqueKeysWithValues: counted) == held.reduce(into: [:]) { $0[$1, default: 0] += 1 },
                    comment)
                #expect(values.map(\.count) == values.map(\.count).sorted(by: >), comment)
            }
        }
    }

    private func scalar(_ name: String, of listing: Listing) -> Int? {
        if case .scalar(let number) = listing[name, in: Sampler.schema] {
            number
        } else {
            name == "petsAllowed" ? 0 : nil
        }
    }
}

extension SearchQuery {
    fileprivate func lifting(_ facet: String) -> SearchQuery {
        var query = self
        switch facet {
        case "amenities", "sea views": return query
        case "category": query.categories = []
        case "bedrooms": query.filter.minBedrooms = nil
        case "rating": query.filter.minRating = nil
        case "price":
            query.filter.minPrice = nil
            query.filter.maxPrice = nil
        case "total":
            query.filter.minTotal = nil
            query.filter.maxTotal = nil
        default: break
        }
        query.filter.expressions.removeAll { $0.root.names == [facet] }
        return query
    }
}
