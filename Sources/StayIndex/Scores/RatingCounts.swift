import StayRecords
import StayRules

/// All that scores need to know of the whole catalog: its rating scale.
///
/// The counts are exact, so they are the same after any history of changes as after a fresh load.
struct RatingCounts: BitwiseCopyable {
    private var aboveFive = 0
    private var aboveTen = 0

    /// That of the settings, or the least of 5, 10 and 100 that holds every rating.
    func scale(under settings: CatalogSettings) -> Rating {
        settings.ratingScale ?? Rating(millionths: (aboveTen > 0 ? 100 : aboveFive > 0 ? 10 : 5) * 1_000_000)
    }

    /// - Parameter change: 1 to add the listing, or -1 to take it away.
    mutating func count(_ record: ListingRecord, by change: Int) {
        let rating = record.terms.rating?.millionths ?? 0
        if rating > 5_000_000 { aboveFive += change }
        if rating > 10_000_000 { aboveTen += change }
    }

    mutating func add(_ other: RatingCounts) {
        aboveFive += other.aboveFive
        aboveTen += other.aboveTen
    }
}
