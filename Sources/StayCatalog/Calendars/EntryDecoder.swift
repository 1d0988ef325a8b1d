import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads the calendar entries, closures or bookings of one table or one kind of list, without allocating.
final class EntryDecoder {
    private static let changes = RowField.changes.reduce(UInt64(0)) { $0 | 1 << UInt64($1.rawValue) }
    /// What few entries have.
    private static let rarities = [
        RowField.weekdays, .minNightsThrough, .weeklyPrice, .weekendPrice, .roomsAvailable, .roomsBooked, .currency,
        .checkInAllowed, .checkOutAllowed, .guests, .total, .adjustPercent, .roomsLeft, .expiresAt,
    ]
    .reduce(UInt64(0)) { $0 | 1 << UInt64($1.rawValue) }

    let fields: FieldMap
    let kind: PartKind
    /// That of the listing whose entries are being read.
    var notation: Notation
    /// Whether the loaded entry has a time in UTC, and no zone says which day that is.
    private var isInUTC = false
    private let shared: Worker
    private let ends: EndDates
    private let weekdays = WeekdaysDecoder()
    private let elements = ListElements()
    private let builder = RecordBuilder()

    init(_ part: MappedPart, for worker: Worker) {
        fields = FieldMap(part, schema: worker.schema)
        kind = part.mapping.kind
        shared = worker
        ends = worker.ends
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
        guard fields.hasAny(of: Self.rarities) else {
            return entry.rules == DayRules() && kind != .openDates ? () : body(entry, target)
        }
        guard kind != .bookings else { return hold(entry, for: target, body) }
        entry.weekdays = try read(.weekdays, weekdays.weekdays) ?? .all
        // Nothing is given until all of it has been read.
        let (parts, others) = (try withRareRules(entry), try numbersBeyondRules(of: entry))
        let guests = entry.rules.blocked ? 0 : try heads()
        func give(_ number: Int, as use: EntryTarget.Use, on days: CalendarEntry) {
            body(days.with(DayRules(price: number)), (target ?? EntryTarget()).with(use))
        }
        for var part in parts {
            if guests > 0, let price = part.rules.price.take() {
                give(price, as: .rate(.price, guests: guests), on: part)
            }
            if part.rules != DayRules() { body(part, target) }
        }
        for (number, use) in others { give(number, as: use, on: entry) }
    }

    // MARK: Dates

    /// The loaded entry's days as written, and whether it blocks them. Nil if that cannot tell how ends are written.
    func sketch() -> CalendarEntry? {
        guard let span = try? span(), span.hasOpenEnd || fields[.date] != nil else { return nil }
        return CalendarEntry(
            start: span.start, end: span.end, rules: DayRules(blocked: kind == .closures || (try? isBlocked()) == true))
    }

    /// The end is open to doubt unless its field says which day it is.
    private func span() throws(FieldFault) -> (start: CalendarDay, end: CalendarDay, hasOpenEnd: Bool) {
        isInUTC = false
        if let start = try day(.startDate, beside: .endDate) {
            if let end = try day(.endDate, beside: .startDate) { return (start, end, true) }
            if let last = try day(.lastNight, beside: .startDate) { return (start, last.advanced(by: 1), false) }
            if try isByLength() { return (start, start.advanced(by: 1), false) }
            guard let nights = try count(.nights) else { throw fault(.endDate, "it is missing") }
            return (start, start.advanced(by: nights), false)
        }
        if let range = try read(.range, range) { return (range.start, range.end, false) }
        guard fields[.endDate]?.isAbsent != false, let night = try day(.date, beside: .lastNight) else {
            throw fault(.startDate, "it is missing")
        }
        return (night, night.advanced(by: 1), false)
    }

    @inline(__always)
    private func day(_ field: RowField, beside other: RowField) throws(FieldFault) -> CalendarDay? {
        guard let value = fields[field] else { return nil }
        if let day = CalendarDay(utf8: value.text) { return day }
        if notation.needsZone(for: value) {
            isInUTC = true
            return try read(field) { value throws(ValueFault) in try notation.inUTC.day(value) }
        }
        return try read(field) { value throws(ValueFault) in try notation.day(value, beside: fields[other]) }
    }

    private func range(_ value: Value) throws(ValueFault) -> (start: CalendarDay, end: CalendarDay) {
        guard let range = DateRangeText(value.text.trimmed) else { throw ValueFault(value, "is not a range of dates") }
        builder.begin()
        for end in [range.start, range.end] { builder.add(.empty, .string, end) }
        let ends = Array(builder.finish().children)
        isInUTC = ends.contains(where: notation.needsZone)
        let notation = isInUTC ? notation.inUTC : notation
        return (
            try notation.day(ends[0], beside: ends[1]),
            try notation.day(ends[1], beside: ends[0]).advanced(by: range.includesEnd ? 1 : 0)
        )
    }

    @inline(__always)
    private func settleEnd(of entry: inout CalendarEntry) {
        if ends == .allInclusive || (ends == .inclusive && !entry.rules.blocked), entry.start <= entry.end {
            entry.end = entry.end.advanced(by: 1)
        } else if ends == .doubted {
            shared.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
        }
    }

    private func refuse(_ entry: CalendarEntry, hasOpenEnd: Bool) throws(FieldFault) {
        let mayBeInclusive = entry.start == entry.end && hasOpenEnd
        if mayBeInclusive, ends == .doubted || ends == .watched {
            return shared.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
        }
        let line =
            entry.rules.blocked ? ConfigValue.setting("inclusiveEndDates", "all") : .setting("inclusiveEndDates", true)
        let remedy = mayBeInclusive ? ", unless a config file says: \(line)" : ""
        throw fault(
            .endDate, "\(entry.end) is not after \(entry.start); the end is the day after the last night\(remedy)")
    }

    // MARK: Bookings

    /// A booking blocks unless it is known to be over: an unknown status or flag must not free a night.
    private func isCancelled() -> Bool {
        guard fields.hasNoRivals else {
            return isOver(
                flags: fields.all(Meaning(.cancelled)).map(\.value), statuses: fields.all(Meaning(.status)).map(\.value)
            )
        }
        if fields[.cancelled]?.isSet == true { return true }
        return fields[.status].map { !$0.isAbsent && isOver(status: $0) } == true
    }

    private func isOver(flags: [Value], statuses: [Value]) -> Bool {
        flags.contains { $0.isSet == true } || statuses.contains { !$0.isAbsent && isOver(status: $0) }
    }

    private func isOver(status: Value) -> Bool {
        let isOver = shared.statuses.endsBooking(status)
        shared.statuses.count(status, blocks: !isOver)
        return isOver
    }

    /// A number that cannot be read must not leave a room free.
    private func roomsTaken() -> Int32 {
        guard let value = fields[.rooms], !value.isAbsent else { return 0 }
        return Int32((try? notation.count(value, in: 0...Limits.maxRoomCount, of: "room")) ?? Limits.maxRoomCount)
    }

    /// One whose status is not known to be a hold's, or whose expiry cannot be read, blocks for good.
    private func hold(_ booking: CalendarEntry, for target: EntryTarget?, _ body: (CalendarEntry, EntryTarget?) -> Void)
    {
        guard let value = fields[.expiresAt], value.isSet == true,
            let expiry = try? notation.instant(endingWith: value),
            fields.all(Meaning(.status)).allSatisfy({ $0.value.isAbsent || shared.statuses.isHold($0.value) })
        else { return body(booking, target) }
        var hold = booking
        hold.rules.price = max(0, expiry)
        body(hold, (target ?? EntryTarget()).with(.hold))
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

    // MARK: Calendar entries

    /// Nil for an entry that has only dates, unless those are known to be closed.
    private func rules(isQuestioned: Bool) throws(FieldFault) -> DayRules? {
        guard fields.hasAny(of: Self.changes) else {
            if shared.blocksDatesAlone == nil, !isQuestioned {
                shared.inquiry.raise(.datesAlone, about: fields.part.label ?? "")
            }
            return shared.blocksDatesAlone == true ? DayRules(blocked: true) : nil
        }
        var rules = DayRules()
        rules.blocked = try isBlocked()
        rules.noCheckIn = try flag(.noCheckIn, closingBy: true) == true
        rules.noCheckOut = try flag(.noCheckOut, closingBy: true) == true
        rules.minNights = try count(.minNights)
        rules.maxNights = try count(.maxNights)
        rules.price = try amount(.price)
        // A blocked night often has 0 for a price, which need not make its listing one with rates.
        if rules.price == 0, rules.blocked { rules.price = nil }
        return rules
    }

    private func withRareRules(_ plain: CalendarEntry) throws(FieldFault) -> [CalendarEntry] {
        func rooms(_ value: Value) throws(ValueFault) -> Int32 {
            Int32(try notation.count(value, in: 0...Limits.maxRoomCount))
        }
        var entry = plain
        entry.rules.minNightsThrough = try count(.minNightsThrough)
        entry.rules.roomsAvailable = try read(.roomsAvailable, rooms)
        entry.rules.roomsBooked = try read(.roomsBooked, rooms) ?? entry.rules.roomsBooked
        if try flag(.checkInAllowed, closingBy: false) == false { entry.rules.noCheckIn = true }
        if try flag(.checkOutAllowed, closingBy: false) == false { entry.rules.noCheckOut = true }
        try read(.currency) { value throws(ValueFault) in try notation.check(unit: value.text.trimmed.string, of: value)
        }
        var entries = [entry]
        if let weekly = try amount(.weeklyPrice), weekly > 0 {
            guard weekly >= 7 else { throw fault(.weeklyPrice, "it leaves a night for nothing") }
            guard entry.rules.price == nil else {
                throw fault(.weeklyPrice, "the entry has a price too; give one of them")
            }
            entries = entry.priced(byTheWeek: weekly)
        }
        let weekend = entry.weekdays.intersection([Weekdays(index: 4), Weekdays(index: 5)])
        if let price = try amount(.weekendPrice), price > 0, !weekend.isEmpty {
            entries.append(
                CalendarEntry(start: entry.start, end: entry.end, rules: DayRules(price: price), weekdays: weekend))
        }
        return entries
    }

    /// A blocked entry may be a booking, whose nights and total are its guest's.
    private func isByLength() throws(FieldFault) -> Bool {
        guard fields[.total]?.isAbsent == false else { return false }
        return try !isBlocked()
    }

    /// Zero for any.
    private func heads() throws(FieldFault) -> Int {
        try read(.guests) { value throws(ValueFault) in try notation.count(value, in: 0...Limits.maxGuests, of: "guest")
        } ?? 0
    }

    private func numbersBeyondRules(of entry: CalendarEntry) throws(FieldFault) -> [(Int, EntryTarget.Use)] {
        var numbers: [(Int, EntryTarget.Use)] = []
        if try isByLength(), let total = try amount(.total) {
            let nights = try read(.nights) { value throws(ValueFault) in
                try notation.count(value, in: 1...SearchLimits.maxNights, of: "night")
            }
            guard let nights else { throw fault(.nights, "it is missing, and a total needs the length of its stay") }
            numbers.append((total, .rate(.total(nights: nights), guests: try heads())))
        }
        if let match = fields[Meaning(RowField.adjustPercent)], !match.value.isAbsent {
            guard try heads() == 0 || entry.rules.price != nil || !numbers.isEmpty else {
                throw fault(.guests, "a percent cannot go by head count; give a price")
            }
            let isFactor = match.source.binding.units.contains(.factor)
            let change = try match.read { value throws(ValueFault) in
                try notation.percentChange(value, isFactor: isFactor)
            }
            numbers.append((1_000_000 + change, .rate(.season, guests: 0)))
        }
        try read(.roomsLeft) { value throws(ValueFault) in
            numbers.append((try notation.count(value, in: 0...Limits.maxRoomCount), .roomsLeft))
        }
        return numbers
    }

    /// Any member that blocks wins. A status that is not known is a fault only where no flag speaks.
    private func isBlocked() throws(FieldFault) -> Bool {
        let blocked = try flag(.blocked, closingBy: true)
        let available = try flag(.available, closingBy: false)
        var isBlocked = blocked == true || available == false
        guard fields[.status] != nil else { return isBlocked }
        for status in fields.all(Meaning(.status)) where !status.value.isAbsent {
            let isTaken = shared.statuses.isTaken(status.value)
            guard isTaken != nil || blocked != nil || available != nil else {
                throw FieldFault(
                    field: status.source.path,
                    detail: ValueFault(status.value, "is not a known status, such as booked or available").detail)
            }
            isBlocked = isBlocked || isTaken == true
            shared.statuses.count(status.value, blocks: isBlocked)
        }
        return isBlocked
    }

    /// Of several flags for one thing, any that closes wins.
    @inline(__always)
    private func flag(_ field: RowField, closingBy closing: Bool) throws(FieldFault) -> Bool? {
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
    private func amount(_ field: RowField) throws(FieldFault) -> Money? {
        guard let match = fields[Meaning(field)], !match.value.isAbsent else { return nil }
        return try match.read { _ throws(ValueFault) in try notation.amount(match) }
    }

    @inline(__always)
    private func count(_ field: RowField) throws(FieldFault) -> Int? {
        let count = try read(field) { value throws(ValueFault) in try notation.count(value, in: 0...Limits.maxCount) }
        return count == 0 ? nil : count
    }

    @inline(__always) @discardableResult
    private func read<Result>(_ field: RowField, _ decode: (Value) throws(ValueFault) -> Result) throws(FieldFault)
        -> Result?
    {
        guard let value = fields[field], !value.isAbsent else { return nil }
        do { return try decode(value) } catch { throw fault(field, error.detail) }
    }

    private func fault(_ field: RowField, _ detail: String) -> FieldFault {
        FieldFault(field: fields[Meaning(field)]?.source.path ?? field.stringValue, detail: detail)
    }
}
