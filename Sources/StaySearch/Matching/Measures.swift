import StayIndex
import StayModel
import StayRules

/// Makes the measures of one query over one part. Each call makes a new one, with its own estimates.
struct Measures {
    let part: Snapshot.Part
    /// Owns the memory of every measure, filter and row set of this part.
    let scratch = Scratch()
    /// Nil without dates.
    let availability: Availability?
    /// For each token of the query, the rows that have it in their title.
    var titleMatches: [Bitmap] = []
    private let accommodation: Accommodation?
    private let nights: Int
    private let origin: Coordinate?

    init(_ filter: Filter, in part: Snapshot.Part, today: CalendarDay?) {
        let stay = filter.stay(today: today)
        let scratch = scratch
        self.part = part
        availability = stay.map { Availability($0, in: part.segment, scratch: scratch) }
        accommodation = availability.map { Accommodation($0, scratch: scratch) }
        nights = stay?.nights ?? 1
        origin = filter.near
    }

    /// `pricePerNight` as the response shows it.
    func price() -> any Measure {
        guard let accommodation else { return ColumnMeasure.basePrice(in: part.segment) }
        return StayPriceMeasure(accommodation, scratch: scratch)
    }

    func total() -> TotalMeasure? {
        accommodation.map { TotalMeasure($0, scratch: scratch) }
    }

    func distance() -> DistanceMeasure? {
        origin.map { DistanceMeasure(from: $0, in: part.segment, scratch: scratch) }
    }

    /// A row without the field is worth `missingValue`, by default the number that sorts last.
    func attribute(tag: Int, isDescending: Bool, missingValue: Int? = nil) -> RankMeasure {
        RankMeasure(
            part.segment.orderedColumn(tag: tag), isDescending: isDescending,
            missingValue: missingValue ?? (isDescending ? .min : .max), scratch: scratch)
    }

    func score() -> ScoreMeasure {
        ScoreMeasure(
            in: part, stay: total().map { ($0, nights) }, distance: distance(), titleMatches: titleMatches,
            scratch: scratch)
    }
}
