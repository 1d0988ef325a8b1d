import Glibc
import StayFormats
import StayModel
import StayRules
import StaySystem

/// Whether a calendar entry covers its `endDate`.
enum EndDates {
    case exclusive
    /// Unless it blocks.
    case inclusive
    case allInclusive
    /// Nobody has said, and the seasons show it. Closures show nothing.
    case inclusiveForSeasons
    /// Nobody has said, and many listings show nothing against it.
    case presumedExclusive
    /// Nobody has said, and the first rows look inclusive; or they show nothing, and each listing is looked at.
    case doubted, watched
    /// As `watched`, and not even the lengths of the seasons speak for an exclusive end.
    case untold
    /// As `watched`, with no season so far, so that each goes by its own length.
    case unseen

    var areSeasonsInclusive: Bool { self == .inclusive || self == .allInclusive || self == .inclusiveForSeasons }
    var isWatched: Bool { self == .watched || self == .untold || self == .unseen }
}

/// What the decoders of one pass over the rows have in common. Two passes share none of it.
final class Worker {
    let schema: Schema
    let notation: Notation
    let ends: EndDates
    /// What an entry with only dates does. Nil until the owner says.
    let blocksDatesAlone: Bool?
    /// What ended before it is past in every zone.
    let yesterday: CalendarDay
    /// Whether the config has settled a subject by ignoring it.
    var ignores: (String) -> Bool = { _ in false }
    /// What the seasons are called, if their order says nothing of which wins.
    var ownSeasons: String?
    /// Whether any price so far has had no dates.
    var hasUndatedRates = false
    let inquiry = Inquiry()
    let statuses = BookingStatuses()
    let hiddenRows: HiddenRows

    init(
        schema: Schema, notation: Notation, ends: EndDates, blocksDatesAlone: Bool? = nil,
        showsUnpublished: Bool = false, now: Now = .time(secondsSince1970())
    ) {
        self.schema = schema
        self.notation = notation
        self.ends = ends
        self.blocksDatesAlone = blocksDatesAlone
        yesterday = now.day(in: nil).advanced(by: -1)
        hiddenRows = HiddenRows(showsUnpublished: showsUnpublished, now: now)
    }

    /// Puts a listing's or a layer's entries in an order where the later wins.
    func settlePrecedence(in entries: inout DraftCalendar.Entries) {
        if hasUndatedRates { entries.lowerUndatedRates() }
        guard let ownSeasons, entries.raiseHiddenSeasons(), case let subject = "\(ownSeasons) of the same dates",
            !ignores(subject)
        else { return }
        inquiry.raise(.rivalSeasons, about: subject)
    }

    /// Raises those that the loaded record holds a value for. Returns whether there are any.
    @discardableResult
    func raiseQuestions(in fields: FieldMap) -> Bool {
        var hasAny = false
        fields.forEachOther { match in
            guard let doubt = match.source.binding.doubt, doubt != .roomCount, doubt != .priority || ownSeasons == nil,
                doubt.bearsOnZero ? match.value.holdsSomething : match.value.isHeld,
                doubt != .priceUnit || PriceUnit(match.value.text.string) != .night
            else { return }
            inquiry.raise(doubt, about: match.source.binding, in: fields.part)
            hasAny = true
        }
        return hasAny
    }
}

/// The decoders of the lists inside listings, each made when a row first has such a list.
final class ListDecoders {
    let worker: Worker
    private let parts: [PartKind: MappedPart]
    private var entries = [EntryDecoder?](repeating: nil, count: PartKind.dated.count)
    private var maps: [PartKind: FieldMap] = [:]
    private static let datedParts = PartKind.dated.map { Meaning(ListingPart(listing: $0) ?? .calendar) }

    init(_ parts: [PartKind: MappedPart], for worker: Worker) {
        self.parts = parts
        self.worker = worker
    }

    func part(_ kind: PartKind) -> MappedPart {
        guard let part = parts[kind] else { preconditionFailure("every kind of list is mapped") }
        return part
    }

    func fields(of kind: PartKind) -> FieldMap {
        if let known = maps[kind] { return known }
        let fields = FieldMap(part(kind), schema: worker.schema)
        maps[kind] = fields
        return fields
    }

    /// Gives each list of dates that the loaded listing or room type has, with its decoder.
    func forEachDatedList<Failure>(in fields: FieldMap, _ body: (FieldMap.Match, EntryDecoder) throws(Failure) -> Void)
        throws(Failure)
    {
        for (place, meaning) in Self.datedParts.enumerated() where fields.has(meaning) {
            let decoder = entries[place] ?? EntryDecoder(part(PartKind.dated[place]), for: worker)
            entries[place] = decoder
            for list in fields.all(meaning) { try body(list, decoder) }
        }
    }

    func calendar(in fields: FieldMap, notation: Notation) -> DraftCalendar {
        var draft = DraftCalendar()
        forEachDatedList(in: fields) { list, decoder in
            decoder.notation = notation
            decoder.append(list, to: &draft)
        }
        return draft
    }
}
