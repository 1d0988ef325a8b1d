import StayFormats
import StayModel
import StayRules
import StaySystem

/// The days that the loaded entry covers.
extension EntryDecoder {
    /// The loaded entry's days as written, and whether it blocks them. Nil if that cannot tell how ends are written.
    func sketch() -> CalendarEntry? {
        guard let span = try? span(), span.hasOpenEnd || fields[.date] != nil else { return nil }
        return CalendarEntry(
            start: span.start, end: span.end, rules: DayRules(blocked: kind == .closures || (try? isBlocked()) == true))
    }

    /// The end is open to doubt unless its field says which day it is.
    func span() throws(FieldFault) -> (start: CalendarDay, end: CalendarDay, hasOpenEnd: Bool) {
        isInUTC = false
        if let start = try day(.startDate, beside: .endDate) {
            if let end = try day(.endDate, beside: .startDate) { return (start, end, true) }
            if let last = try day(.lastNight, beside: .startDate) { return (start, last.advanced(by: 1), false) }
            if try isByLength() { return (start, start.advanced(by: 1), false) }
            let isWeek = fields[RowField.weeklyPrice] != nil && fields[.price] == nil && fields[.endDate] == nil
            guard let nights = try count(.nights) ?? (isWeek ? 7 : nil) else { throw fault(.endDate, "it is missing") }
            return (start, start.advanced(by: nights), false)
        }
        if let range = try read(.range, range) { return (range.start, range.end, false) }
        if fields[.endDate]?.isAbsent != false, let night = try day(.date, beside: .lastNight) {
            return (night, night.advanced(by: 1), false)
        }
        guard try isStandingRate() else { throw fault(.startDate, "it is missing") }
        shared.hasUndatedRates = true
        return (CalendarEntry.blockedForever.start, CalendarEntry.blockedForever.end, false)
    }

    var hasDates: Bool { has(.startDate, .endDate, .date, .lastNight, .range) }

    private func has(_ wanted: RowField...) -> Bool { wanted.contains { fields[$0]?.isAbsent == false } }

    /// With no dates, a price for some stays holds on every day. So does any price among an application's seasons.
    private func isStandingRate() throws(FieldFault) -> Bool {
        guard kind == .calendar, !hasDates, try !isBlocked() else { return false }
        return fields.hasRateColumns || has(.total) || has(.price) && (has(.guests, .weekdays) || isOwn)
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
    func settleEnd(of entry: inout CalendarEntry) {
        if ends == .allInclusive || (ends.areSeasonsInclusive && !entry.rules.blocked), entry.start <= entry.end {
            entry.end = entry.end.advanced(by: 1)
        } else if ends == .doubted {
            shared.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
        }
    }

    /// Every other night costs the same whichever way the end is meant.
    func withholdEnd(of entry: CalendarEntry, for target: EntryTarget?, _ body: (CalendarEntry, EntryTarget?) -> Void) {
        let isUntold =
            entry.rules.blocked
            ? ends == .inclusiveForSeasons && kind != .bookings
            : ends == .untold || ends == .unseen && !SeasonEnds.isRound(entry)
        guard isUntold,
            entry.end >= shared.yesterday || fields[.yearly]?.isHeld == true,
            let end = fields[Meaning(RowField.endDate)],
            case let next = entry.end.advanced(by: 1).clamped(slack: 1), entry.end < next
        else { return }
        shared.inquiry.raise(.untoldEnd(ofClosure: entry.rules.blocked), about: end.source.binding, in: fields.part)
        body(CalendarEntry(start: entry.end, end: next, rules: DayRules(blocked: true)), target)
    }

    func refuse(_ entry: CalendarEntry, hasOpenEnd: Bool) throws(FieldFault) {
        let mayBeInclusive = entry.start == entry.end && hasOpenEnd
        if mayBeInclusive, ends == .doubted || ends == .inclusiveForSeasons || ends.isWatched {
            return shared.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
        }
        let line =
            entry.rules.blocked ? ConfigValue.setting("inclusiveEndDates", "all") : .setting("inclusiveEndDates", true)
        let remedy = mayBeInclusive ? ", unless a config file says: \(line)" : ""
        throw fault(
            .endDate, "\(entry.end) is not after \(entry.start); the end is the day after the last night\(remedy)")
    }
}

extension CalendarDay {
    /// A leap day becomes the first of March.
    func later(byYears years: Int) -> CalendarDay {
        let (year, month, day) = components
        return (CalendarDay(year: year + years, month: month, day: 1)?.advanced(by: day - 1) ?? self).clamped(slack: 1)
    }
}
