import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads the calendar entries, closures or bookings of one table or one kind of list, without allocating.
final class EntryDecoder {
    static let changes = RowField.changes.reduce(UInt64(0)) { $0 | 1 << UInt64($1.rawValue) }
    /// What few entries have.
    private static let rarities = [
        RowField.weekdays, .minNightsThrough, .weeklyPrice, .weekendPrice, .roomsAvailable, .roomsBooked, .currency,
        .checkInAllowed, .checkOutAllowed, .guests, .total, .adjustPercent, .roomsLeft, .expiresAt, .per,
    ]
    .reduce(UInt64(0)) { $0 | 1 << UInt64($1.rawValue) }

    private static let yearsAhead = 10
    /// The largest party that a price for each guest is worked out for.
    private static let mostPaying = 16

    let fields: FieldMap
    let kind: PartKind
    /// That of the listing whose entries are being read.
    var notation: Notation
    /// Whether the loaded entry has a time in UTC, and no zone says which day that is.
    var isInUTC = false
    let shared: Worker
    let ends: EndDates
    /// Whether its rows are an application's own seasons.
    let isOwn: Bool
    private let isPerGuest: Bool
    private let withholdsEnds: Bool
    private let weekdays = WeekdaysDecoder()
    private let elements = ListElements()
    let builder = RecordBuilder()

    init(_ part: MappedPart, for worker: Worker) {
        fields = FieldMap(part, schema: worker.schema)
        kind = part.mapping.kind
        shared = worker
        ends = worker.ends
        isPerGuest = part.mapping.bindings.contains { $0.field == "price" && $0.units.contains(.perGuest) }
        isOwn = part.mapping.hasOwnEnds
        withholdsEnds = (ends == .untold || ends == .unseen) && isOwn || ends == .inclusiveForSeasons
        notation = worker.notation
    }

    /// Appends a listing's own list, which may be JSON text as in a table's cell.
    func append(_ list: FieldMap.Match, to draft: inout DraftCalendar) {
        guard !list.value.isAbsent else { return }
        if kind == .openDates, draft.openDates == nil { draft.openDates = DraftCalendar.Entries() }
        draft[kind].reserve(list.value.children.count { _ in true })
        func close(_ closure: Closure?, for fault: FieldFault) {
            draft.entries.append(closure?.entry ?? .blockedForever, for: closure?.target)
            guard !draft.faults.contains(where: \.closesAll),
                draft.faults.count < EntryFault.mostReported || closure == nil
            else { return }
            draft.faults =
                draft.faults.prefix(EntryFault.mostReported) + [EntryFault(fault: fault, closesAll: closure == nil)]
        }
        let isList = elements.forEach(in: list.value) { element, index in
            var isLoaded = false
            do throws(FieldFault) {
                guard element.kind == .object else {
                    throw FieldFault(
                        field: nil, detail: ValueFault(element, "is not a date or a calendar entry").detail)
                }
                do throws(FormatError) { try fields.load(element) } catch {
                    throw FieldFault(field: nil, detail: error.description)
                }
                isLoaded = true
                try forEachEntry { draft[kind].append($0, for: $1) }
            } catch {
                let field = "\(list.source.path)[\(index)]" + (error.field.map { ".\($0)" } ?? "")
                close(isLoaded ? closure() : nil, for: FieldFault(field: field, detail: error.detail))
            }
        }
        if !isList {
            close(nil, for: FieldFault(field: list.source.path, detail: "it is not a list of calendar entries"))
        }
    }

    typealias Closure = (entry: CalendarEntry, target: EntryTarget?)

    /// For the loaded entry, which cannot be read: the nights and the offers that it can be told to concern. Nil for all.
    func closure() -> Closure? {
        var entry = CalendarEntry.blockedForever
        if let span = try? span(), span.start <= span.end {
            let isInclusive = span.hasOpenEnd && kind != .bookings && (ends != .exclusive || span.start == span.end)
            (entry.start, entry.end) = (
                span.start.clamped(slack: 1), span.end.advanced(by: isInclusive ? 1 : 0).clamped(slack: 1)
            )
        }
        let target = (try? target()).flatMap { EntryTarget(room: $0.room, plan: kind == .bookings ? nil : $0.plan) }
        guard kind != .openDates, entry.start < entry.end else { return nil }
        return target ?? EntryTarget() != EntryTarget()
            ? (entry, target) : entry == .blockedForever ? nil : (entry, nil)
    }

    /// Gives the loaded entry, unless it changes nothing. One with a weekly or a weekend price may come as several.
    func forEachEntry(_ body: (CalendarEntry, EntryTarget?) -> Void) throws(FieldFault) {
        guard try flag(.yearly, closingBy: true) == true else { return try forEachAsWritten(body) }
        let lastYear = shared.yesterday.components.year + Self.yearsAhead
        try forEachAsWritten { written, target in
            for years in 0...max(0, lastYear - written.start.components.year) {
                var entry = written
                (entry.start, entry.end) = (written.start.later(byYears: years), written.end.later(byYears: years))
                if entry.start < entry.end, years == 0 || entry.end >= shared.yesterday { body(entry, target) }
            }
        }
    }

    private func forEachAsWritten(_ body: (CalendarEntry, EntryTarget?) -> Void) throws(FieldFault) {
        guard !shared.hiddenRows.leavesOut(fields) else { return }
        let isQuestioned = fields.hasOthers && shared.raiseQuestions(in: fields)
        if kind == .bookings || kind == .closures, isCancelled() { return }
        let span = try span()
        var entry = CalendarEntry(start: span.start, end: span.end, rules: DayRules(blocked: kind != .openDates))
        if kind == .calendar {
            guard let rules = try rules(isQuestioned: isQuestioned) else { return }
            entry.rules = rules
        }
        if kind == .bookings {
            entry.rules.roomsBooked = roomsTaken()
            // One for the day only keeps the room from whoever would arrive then.
            if entry.start == entry.end { entry.end = entry.end.advanced(by: 1) }
        } else if span.hasOpenEnd {
            settleEnd(of: &entry)
        }
        if isInUTC, entry.end >= shared.yesterday { shared.inquiry.raise(.timesInUTC, about: "timeZone") }
        guard entry.start < entry.end else { return try refuse(entry, hasOpenEnd: span.hasOpenEnd) }
        (entry.start, entry.end) = (entry.start.clamped(slack: 1), entry.end.clamped(slack: 1))
        guard entry.start < entry.end else { return }
        let target = try target()
        if withholdsEnds, span.hasOpenEnd { withholdEnd(of: entry, for: target, body) }
        guard fields.hasAny(of: Self.rarities) || fields.hasRateColumns || isPerGuest else {
            return entry.rules == DayRules() && kind != .openDates ? () : body(entry, target)
        }
        guard kind != .bookings else { return hold(entry, for: target, body) }
        entry.weekdays = try read(.weekdays, weekdays.weekdays) ?? .all
        // Nothing is given until all of it has been read.
        let (parts, others) = (try withRareRules(entry), try numbersBeyondRules(of: entry))
        let guests = entry.rules.blocked ? 0 : try heads()
        let columns = fields.hasRateColumns && !entry.rules.blocked ? try fields.rates(on: entry, by: notation) : []
        func give(_ number: Int, as use: EntryTarget.Use, on days: CalendarEntry) {
            body(days.with(DayRules(price: number)), (target ?? EntryTarget()).with(use))
        }
        for var part in parts {
            if isPerGuest, !part.rules.blocked, let price = part.rules.price.take() {
                for heads in guests > 0 ? guests...guests : 1...Self.mostPaying {
                    give(min(price * heads, Limits.maxAmount), as: .rate(.price, guests: heads), on: part)
                }
            } else if guests > 0, let price = part.rules.price.take() {
                give(price, as: .rate(.price, guests: guests), on: part)
            }
            if part.rules != DayRules() { body(part, target) }
        }
        for (number, use) in others { give(number, as: use, on: entry) }
        for (rate, use) in columns {
            let use = use.with(guests: guests)
            body(rate, use == .rules ? target : (target ?? EntryTarget()).with(use))
        }
    }

    private func target() throws(FieldFault) -> EntryTarget? {
        guard fields[.roomType] != nil || fields[.ratePlan] != nil || fields[.unit] != nil else { return nil }
        func name(_ value: Value) throws(ValueFault) -> ListingID { try value.listingID(isUntyped: false) }
        // A booking whose room type cannot be read blocks them all.
        var target =
            kind == .bookings
            ? EntryTarget(room: try? read(.roomType, name), plan: try? read(.ratePlan, name))
            : EntryTarget(room: try read(.roomType, name), plan: try read(.ratePlan, name))
        target.unit = try? read(.unit, name)
        return target == EntryTarget() ? nil : target
    }

    /// Of several flags for one thing, any that closes wins.
    @inline(__always)
    func flag(_ field: RowField, closingBy closing: Bool) throws(FieldFault) -> Bool? {
        guard let value = fields[field] else { return nil }
        if fields.hasNoRivals, value.kind == .true || value.kind == .false { return value.kind == .true }
        return try flags(field, closingBy: closing)
    }

    private func flags(_ field: RowField, closingBy closing: Bool) throws(FieldFault) -> Bool? {
        func flag(_ match: FieldMap.Match) throws(FieldFault) -> Bool? {
            guard !match.value.isAbsent else { return nil }
            if let truth = match.value.truth { return truth }
            return match.source.binding.units.contains(.count)
                ? match.value.isHeld : try match.read { value throws(ValueFault) in try value.flag() }
        }
        if fields.hasNoRivals { return try fields[Meaning(field)].flatMap(flag) }
        let flags = try fields.all(Meaning(field)).map(flag).compactMap(\.self)
        return flags.contains(closing) ? closing : flags.first
    }

    @inline(__always)
    func amount(_ field: RowField) throws(FieldFault) -> Money? {
        guard let match = fields[Meaning(field)], !match.value.isAbsent else { return nil }
        return try match.read { _ throws(ValueFault) in try notation.amount(match) }
    }

    @inline(__always)
    func count(_ field: RowField) throws(FieldFault) -> Int? {
        let count = try read(field) { value throws(ValueFault) in try notation.count(value, in: 0...Limits.maxCount) }
        return count == 0 ? nil : count
    }

    @inline(__always) @discardableResult
    func read<Result>(_ field: RowField, _ decode: (Value) throws(ValueFault) -> Result) throws(FieldFault)
        -> Result?
    {
        guard let value = fields[field], !value.isAbsent else { return nil }
        do { return try decode(value) } catch { throw fault(field, error.detail) }
    }

    func fault(_ field: RowField, _ detail: String) -> FieldFault {
        FieldFault(field: fields[Meaning(field)]?.source.path ?? field.stringValue, detail: detail)
    }
}
