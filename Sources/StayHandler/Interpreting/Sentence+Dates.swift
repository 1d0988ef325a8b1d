import StayModel

/// Phrases about when. A day without a year is the next one; a date in digits alone, such as 3/6, is never read.
extension Sentence {
    /// As much of a date as is written.
    private struct WrittenDay {
        var day: Int
        var month: Int?
        var year: Int?
    }

    private static let months = "january february march april may june july august september october november december"
        .split(separator: " ")
    private static let weekdays = "monday tuesday wednesday thursday friday saturday sunday".split(separator: " ")
    private static let years = 1970...2199

    mutating func dates(today: CalendarDay) -> Phrase? {
        guard !follows("not|except|before|after|until|till|by|or|/|-") else { return nil }
        let isLeaving = skip("checkout|check out|check - out|checking out|leaving|departing|ending")
        let phrase =
            attempt { $0.writtenDates(today: today) } ?? attempt { $0.namedDays(today: today) }
            ?? attempt { $0.weekendOfMonth(today: today) } ?? attempt { $0.wholeMonth(today: today) }
            ?? attempt { $0.length() }
        return phrase != nil && (isLeaving || isAt("or|, or")) ? .otherDates : phrase
    }

    private mutating func writtenDates(today: CalendarDay) -> Phrase? {
        let isBetween = skip("between")
        if !isBetween { skip("from|on|for|arriving|starting") }
        guard var first = writtenDay() else { return nil }
        let second = attempt {
            ($0.skip("-|to|until|till|through|thru") || (isBetween && $0.skip("and"))) ? $0.writtenDay() : nil
        }
        guard var last = second else {
            // In "for 2 May 3-6" the month belongs to what follows.
            var ahead = self
            guard first.month != nil, ahead.number(in: 1...31) == nil || !ahead.isAt("-|to") else { return nil }
            return Self.day(first, from: today).map(Phrase.arrival) ?? .unclear
        }
        guard first.month ?? last.month != nil else { return nil }
        first.month = first.month ?? last.month
        last.month = last.month ?? first.month
        return Self.stay(from: first, to: last, today: today).map(Phrase.dates) ?? .unclear
    }

    private static func stay(from first: WrittenDay, to last: WrittenDay, today: CalendarDay) -> DateRange? {
        var first = first
        let wrapsYear = last.month ?? 0 < first.month ?? 0
        first.year = first.year ?? last.year.map { wrapsYear ? $0 - 1 : $0 }
        guard let checkIn = day(first, from: today), let month = last.month,
            let checkOut = CalendarDay(
                year: last.year ?? checkIn.components.year + (wrapsYear ? 1 : 0), month: month, day: last.day),
            let stay = DateRange(checkIn: checkIn, checkOut: checkOut), stay.nights <= SearchLimits.maxNights,
            CalendarDay.supported.contains(checkOut)
        else { return nil }
        // A stay that would have begun already could be this year's or the next's.
        let lastYear = CalendarDay(year: checkOut.components.year - 1, month: month, day: last.day)
        return first.year == nil && lastYear ?? today > today ? nil : stay
    }

    private static func day(_ written: WrittenDay, from today: CalendarDay) -> CalendarDay? {
        guard let month = written.month else { return nil }
        let now = today.components
        let year = written.year ?? ((month, written.day) < (now.month, now.day) ? now.year + 1 : now.year)
        return years.contains(year) ? CalendarDay(year: year, month: month, day: written.day) : nil
    }

    /// `2027-05-03`, `May 3rd`, `3 May 2027`, or the bare `3` of a range.
    private mutating func writtenDay() -> WrittenDay? {
        if let day = attempt({ $0.isoDay() }) { return day }
        if take({ Self.weekdays.firstIndex(of: $0[...]) }) != nil { skip(",") }
        skip("the")
        let leadingMonth = month()
        guard next?.first?.isNumber == true, let day = number(in: 1...31) else { return nil }
        skip("st|nd|rd|th")
        let month =
            leadingMonth
            ?? attempt { sentence in
                sentence.skip("of")
                return sentence.month()
            }
        if leadingMonth != nil, isAt("nights|night|guests|people|adults|bedrooms|bedroom|weeks|week") { return nil }
        return WrittenDay(day: day, month: month, year: attempt { $0.year() })
    }

    private mutating func isoDay() -> WrittenDay? {
        guard let year = number(in: Self.years), skip("-"), let month = number(in: 1...12), skip("-"),
            let day = number(in: 1...31)
        else { return nil }
        return WrittenDay(day: day, month: month, year: year)
    }

    private mutating func month() -> Int? {
        take { word in
            Self.months.firstIndex { $0 == word || ($0.hasPrefix(word) && (word.count == 3 || word == "sept")) }
        }.map { $0 + 1 }
    }

    /// The 2000 of "6 May, 2000 total" is no year.
    private mutating func year() -> Int? {
        skip(",")
        guard let year = number(in: Self.years) else { return nil }
        return isAt("total|in total|a night|per|/|dollars|euros|pounds") ? nil : year
    }

    private mutating func namedDays(today: CalendarDay) -> Phrase? {
        skip("for|from")
        if skip("tonight") { return .dates(DateRange(checkIn: today, nights: 1)) }
        if skip("tomorrow night") { return .dates(DateRange(checkIn: today.advanced(by: 1), nights: 1)) }
        if skip("tomorrow") { return .arrival(today.advanced(by: 1)) }
        let friday = Self.next(4, from: today)
        // On a Saturday this weekend has a night left, and the next is the one that starts on the coming Friday.
        let hasBegun = today.distance(to: friday) > 4
        if skip("this weekend|this coming weekend") {
            return .dates(
                today.distance(to: friday) == 6
                    ? DateRange(checkIn: today, nights: 1) : DateRange(checkIn: friday, nights: 2))
        }
        if skip("next weekend") { return .dates(DateRange(checkIn: friday.advanced(by: hasBegun ? 0 : 7), nights: 2)) }
        if skip("next week") { return .dates(DateRange(checkIn: Self.next(0, from: today.advanced(by: 1)), nights: 7)) }
        let isNext = skip("next")
        if !isNext { skip("on|this") }
        guard let first = weekday().map({ Self.next($0, from: today.advanced(by: isNext ? 1 : 0)) }) else { return nil }
        if skip("night") { return .dates(DateRange(checkIn: first, nights: 1)) }
        guard let last = attempt({ $0.skip("-|to|until|till|through") ? $0.weekday() : nil }) else {
            return .arrival(first)
        }
        return DateRange(checkIn: first, checkOut: Self.next(last, from: first.advanced(by: 1))).map(Phrase.dates)
    }

    /// From 0 for Monday. Friday Harbor is no day.
    private mutating func weekday() -> Int? {
        guard let index = take({ Self.weekdays.firstIndex(of: $0[...]) }) else { return nil }
        return endsBareCount || isAt("night|-|to|until|till|through") ? index : nil
    }

    /// The first day on or after another that is this day of the week. 5 January 1970 was a Monday.
    private static func next(_ weekday: Int, from day: CalendarDay) -> CalendarDay {
        day.advanced(by: ((4 + weekday - day.number) % 7 + 7) % 7)
    }

    /// "The first weekend in May".
    private mutating func weekendOfMonth(today: CalendarDay) -> Phrase? {
        skip("for|on|over")
        skip("the")
        guard let place = take({ ["first", "second", "third", "fourth", "last"].firstIndex(of: $0) }), skip("weekend"),
            case .month(let days)? = wholeMonth(today: today, after: "in|of")
        else { return nil }
        let start = days.checkIn.advanced(by: 1 - days.checkIn.components.day)
        let fridays = Array(stride(from: Self.next(4, from: start), to: days.checkOut, by: 7))
        let friday = fridays[place == 4 ? fridays.count - 1 : place]
        return friday < today ? .unclear : .dates(DateRange(checkIn: friday, nights: 2))
    }

    private mutating func wholeMonth(today: CalendarDay, after leads: StaticString = "in|during|this|next") -> Phrase? {
        let now = today.components
        let isRelative = isAt("next month|this month")
        guard
            let month = skip("next month")
                ? now.month % 12 + 1 : skip("this month") ? now.month : skip(leads) ? month() : nil
        else { return nil }
        var count = 1
        while !isRelative,
            attempt({ $0.skip("or|and|,|/") && $0.month() == (month + count - 1) % 12 + 1 ? true : nil }) != nil
        { count += 1 }
        let year = attempt { $0.year() } ?? (month < now.month ? now.year + 1 : now.year)
        var ahead = self
        guard ahead.number(in: 1...31) == nil || ahead.isAt("nights|night|weeks|week") else { return nil }
        guard let start = CalendarDay(year: year, month: month, day: 1),
            let end = CalendarDay(year: year + (month + count - 1) / 12, month: (month + count - 1) % 12 + 1, day: 1),
            CalendarDay.supported.contains(end)
        else { return .unclear }
        return DateRange(checkIn: max(start, today), checkOut: end).map(Phrase.month) ?? .unclear
    }

    private mutating func length() -> Phrase? {
        guard !follows("to|than|least|most|max|min"), !followsTens else { return nil }
        let isAfterFor = skip("for")
        if skip("a long weekend|long weekend") { return .weekend(nights: 3) }
        if skip("a weekend|any weekend|one weekend|weekends|weekend") { return .weekend(nights: 2) }
        if follows("cheapest|any|best"), skip("week") { return .nights(7) }
        // "200 a night" is a price.
        let isOne = (isAfterFor || position == 0 || lexemes[position - 1].text.first?.isNumber != true) && skip("a")
        guard let count = isOne ? 1 : number(in: 1...SearchLimits.maxNights) else { return nil }
        skip("-")
        if skip("weeks|week") { return 7 * count <= SearchLimits.maxNights ? .nights(7 * count) : .unclear }
        return (!isOne || isAfterFor) && skip("nights|night") ? .nights(count) : nil
    }
}
