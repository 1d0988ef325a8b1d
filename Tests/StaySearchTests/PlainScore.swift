import Foundation
import StayModel
import StayRules

/// The `recommended` score as docs/ranking.md gives it, with the default weights, in hundred-thousandths of a point.
struct PlainScore {
    private let ratingScale: Double
    private let currency: Currency

    init(listings: [Listing], currency: Currency) {
        let active = listings.filter(\.isActive)
        let best = active.compactMap { $0[.rating] }.max() ?? 0
        ratingScale = [5e6, 10e6].first { Double(best) <= $0 } ?? 100e6
        self.currency = currency
    }

    /// - Parameter titleShare: How many of the query's words are in the title, and how many there are.
    func score(of listing: Listing, cost: Money, nights: Int, meters: Int?, titleShare: (Int, of: Int)) -> Int {
        let believed = listing[.rating] == nil ? 0 : Double(max(1, listing[.reviewCount] ?? 10))
        let average = (believed * Double(listing[.rating] ?? 0) / ratingScale + 8 * 0.85) / (believed + 8)
        let quality = pow(average, 4)
        let reviews = Double(listing[.reviewCount] ?? 0)
        let usual = Double(UsualPrice(in: listing.currency ?? currency).of(guests: listing[.guests] ?? 0) * nights)
        let points = [
            25 * quality, 30 * quality * reviews / (reviews + 100), 20 / (1 + sqrt(Double(cost) / usual)),
            meters.map { 15 / (1 + sqrt(Double($0) / 2_000)) } ?? 0,
        ]
        return points.reduce(0) { $0 + Int(($1 * 1e5).rounded()) } + 1_000_000 / max(1, titleShare.of) * titleShare.0
    }
}
