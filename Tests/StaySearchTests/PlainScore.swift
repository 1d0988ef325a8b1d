import Foundation
import StayModel
import StayRules

/// The `recommended` score as docs/ranking.md gives it, with the default weights, in hundred-thousandths of a point.
struct PlainScore {
    private let ratingScale: Double
    private let usualPrices: [ListingID: Double]

    init(listings: [Listing], currency: Currency) {
        let active = listings.filter(\.isActive)
        let best = active.compactMap { $0[.rating] }.max() ?? 0
        ratingScale = [5e6, 10e6].first { Double(best) <= $0 } ?? 100e6

        let byCurrency = Dictionary(grouping: active) { $0.currency ?? currency }
        usualPrices = byCurrency.values.map(Self.usualPrices).reduce(into: [:]) { $0.merge($1) { $1 } }
    }

    private static func usualPrices(among active: [Listing]) -> [ListingID: Double] {
        var prices: [[Int]: [Money]] = [:]
        for listing in active {
            for group in Self.groups(of: listing) { prices[group, default: []].append(listing.terms.pricePerNight) }
        }
        let medians = prices.filter { $0.value.count >= 64 }.mapValues { prices in
            Self.middle(ofStep: Self.step(holding: prices.sorted()[prices.count / 2]))
        }
        // The whole catalog is the last resort. Its steps are sixteen times apart.
        let everyone = active.map(\.terms.pricePerNight).sorted()[active.count / 2]
        let lastResort = Self.middle(ofStep: max(4, (Self.step(holding: everyone) + 2) / 12 * 12 + 4))
        return Dictionary(
            uniqueKeysWithValues: active.map { listing in
                (listing.id, Self.groups(of: listing).compactMap { medians[$0] }.first ?? lastResort)
            })
    }

    /// - Parameter titleShare: How many of the query's words are in the title, and how many there are.
    func score(of listing: Listing, cost: Money, nights: Int, meters: Int?, titleShare: (Int, of: Int)) -> Int {
        let believed = listing[.rating] == nil ? 0 : Double(max(1, listing[.reviewCount] ?? 10))
        let average = (believed * Double(listing[.rating] ?? 0) / ratingScale + 8 * 0.85) / (believed + 8)
        let quality = pow(average, 4)
        let reviews = Double(listing[.reviewCount] ?? 0)
        let usual = (usualPrices[listing.id] ?? 0) * Double(nights)
        let points = [
            25 * quality, 30 * quality * reviews / (reviews + 100), 20 * usual / (usual + Double(cost)),
            meters.map { 15 / (1 + sqrt(Double($0) / 2_000)) } ?? 0,
        ]
        return points.reduce(0) { $0 + Int(($1 * 1e5).rounded()) } + 1_000_000 / max(1, titleShare.of) * titleShare.0
    }

    /// The listings that it is compared with, the nearest first.
    private static func groups(of listing: Listing) -> [[Int]] {
        let size = listing.terms.guests <= 2 ? 0 : listing.terms.guests <= 4 ? 1 : 2
        let squares = [50_000, 1_000_000].compactMap { side in
            listing.location.map {
                [size, side, ($0.latitude + 90_000_000) / side, ($0.longitude + 180_000_000) / side]
            }
        }
        return squares + [[size]]
    }

    /// There are three steps to each doubling.
    private static let stepStarts: [Double] =
        [0] + (0...40).flatMap { power in [1.22075, 1.538, 1.93775].map { floor($0 * pow(2, Double(power)) + 1e-6) } }

    private static func step(holding price: Money) -> Int { stepStarts.lastIndex { $0 <= Double(price) } ?? 0 }

    private static func middle(ofStep step: Int) -> Double { floor((stepStarts[step] + stepStarts[step + 1]) / 2) }
}
