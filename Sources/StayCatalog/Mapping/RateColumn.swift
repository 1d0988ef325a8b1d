import StayFormats
import StayModel
import StayRules

/// A column whose name says which stays its price is for, as `2 guests`, `7 nights` and `Fri-Sat` do.
struct RateColumn: Hashable {
    /// Zero for any.
    var guests = 0
    /// Set if it is the total of a stay of this length.
    var nights: Int?
    var weekdays = Weekdays.all

    var use: EntryTarget.Use {
        (nights.map { .rate(.total(nights: $0), guests: 0) } ?? EntryTarget.Use.rules).with(guests: guests)
    }

    var written: [(String, ConfigValue?)] {
        [
            ("guests", guests > 0 ? .json("\(guests)") : nil), ("nights", nights.map { .json("\($0)") }),
            ("weekdays", weekdays == .all ? nil : ConfigValue(weekdays.names)),
        ]
    }

    /// Returns whether the member is one of its own.
    mutating func read(_ member: Value) throws(ValueFault) -> Bool {
        switch FieldName.key(member.key.string) {
        case "guests": guests = try Notation().count(member, in: 1...Limits.maxGuests)
        case "nights": nights = try Notation().count(member, in: 1...SearchLimits.maxNights)
        case "weekdays": weekdays = try WeekdaysDecoder().weekdays(member)
        default: return false
        }
        return true
    }
}

extension FieldMap {
    /// What the loaded record's rate columns say of these days.
    func rates(on days: CalendarEntry, by notation: Notation) throws(FieldFault) -> [(CalendarEntry, EntryTarget.Use)] {
        var rates: [(CalendarEntry, EntryTarget.Use)] = []
        try forEachOther { match throws(FieldFault) in
            guard let column = match.source.binding.rate, !match.value.isAbsent else { return }
            var entry = days.with(
                DayRules(price: try match.read { _ throws(ValueFault) in try notation.amount(match) }))
            entry.weekdays.formIntersection(column.weekdays)
            if !entry.weekdays.isEmpty { rates.append((entry, column.use)) }
        }
        return rates
    }
}
