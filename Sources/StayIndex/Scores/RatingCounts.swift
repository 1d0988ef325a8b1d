import StayRecords
import StayRules

/// All that scores need to know of the whole catalog: its rating scale.
///
/// The counts are exact, so they are the same after any history of changes as after a fresh load.
struct RatingCounts {
    /// What one listing adds.
    struct Member {
        fileprivate let rating: Int

        init(_ record: ListingRecord) {
            rating = record.terms.rating?.millionths ?? 0
        }
    }

    private var aboveFive = 0
    private var aboveTen = 0
    /// Grows whenever the scale changes, and with it every score.
    private(set) var revision = 0

    init(_ segment: Segment) {
        segment.occupied.forEachRow { count(Member(segment.record(atRow: $0)), times: 1) }
    }

    /// The least of 5, 10 and 100 that holds every rating.
    var ratingScale: Rating { Rating(millionths: (aboveTen > 0 ? 100 : aboveFive > 0 ? 10 : 5) * 1_000_000) }

    mutating func update(adding added: [Member], removing removed: [Member]) {
        let scale = ratingScale
        for member in added { count(member, times: 1) }
        for member in removed { count(member, times: -1) }
        if scale != ratingScale { revision += 1 }
    }

    private mutating func count(_ member: Member, times: Int) {
        if member.rating > 5_000_000 { aboveFive += times }
        if member.rating > 10_000_000 { aboveTen += times }
    }
}
