import StayModel
import StayRules

/// Finds the columns that are one price by party, by length of stay or by weekday.
enum RateColumns {
    private static let plain = Words.set(
        "price rate tariff rent cost night day amount base room occupancy use total stay break up to and thru through by weekday weekend midweek"
    )
    private static let numbers: [String: Int] = [
        "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    ]
    private static let parties: [String: Int] = [
        "single": 1, "sgl": 1, "double": 2, "dbl": 2, "triple": 3, "tpl": 3, "trp": 3, "quad": 4, "quadruple": 4,
    ]

    /// Those that are beyond doubt: names of one family, over amounts that are ordered as such prices are.
    /// - Parameter hasPrice: Whether another column is the price, which only some weekdays can be an exception to.
    /// - Parameter known: Those that earlier rows have had.
    static func among(_ nodes: [(node: Profile.Node, name: Name)], hasPrice: Bool, known: [RateColumn])
        -> [(node: Profile.Node, column: RateColumn)]
    {
        let found = nodes.compactMap { node, name -> (node: Profile.Node, column: RateColumn, isPriced: Bool)? in
            guard !node.hasEvidence || node.mostly(.number) && !node.always(.flag),
                let column = column(name, at: node.path)
            else { return nil }
            return (node, column, name.has(Words.prices.union(["total"])) || node.has(.money) || name.currency != nil)
        }
        let all = found.map(\.column) + known
        guard !found.isEmpty, Set(all.map(\.family)).count == 1, Set(all).count == all.count else { return [] }
        let isByWeekday = all[0].family == RateColumn(weekdays: []).family
        // Without a word for money, `single` and `double` may count beds.
        let isMoney =
            found.contains(where: \.isPriced) || found.allSatisfy { $0.node.numbers.values.allSatisfy { $0 >= 20 } }
        guard isMoney, found.contains(where: \.node.hasEvidence) || !known.isEmpty,
            isByWeekday
                ? all.count > 1 && !hasPrice
                    || found[0].isPriced && (all.count > 1 || !all[0].weekdays.isDisjoint(with: .weekendNights))
                : all.count > 1 && !hasPrice
        else { return [] }
        // One that falls as the party or the stay grows is for each guest, or for each night.
        let ordered = found.sorted {
            ($0.column.nights ?? 0, $0.column.guests) < ($1.column.nights ?? 0, $1.column.guests)
        }
        let isOrdered = zip(ordered, ordered.dropFirst()).allSatisfy { less, more in
            let greater = more.node.numbers
            return less.column.nights != more.column.nights && less.column.guests != more.column.guests
                || less.node.numbers.allSatisfy { row, amount in
                    greater[row].map { $0 > amount || $0 == amount && more.column.nights == nil } ?? true
                }
        }
        return isByWeekday || isOrdered ? found.map { ($0.node, $0.column) } : []
    }

    /// Whether it could be one of them.
    static func isOne(_ node: Profile.Node) -> Bool {
        node.mostly(.number) && column(Name(node.path), at: node.path) != nil
    }

    private static func column(_ name: Name, at path: String) -> RateColumn? {
        var column = RateColumn()
        var (days, counts) = ([Int](), [Int]())
        // In `{"nightly_price_by_guests": {"2": 80}}` the unit comes last.
        for word in name.words + name.holders.joined().reversed().filter({ !Words.termHolders.contains($0) }) {
            if let count = Int(word) ?? numbers[word], (1...90).contains(count) {
                counts.append(count)
            } else if let guests = parties[word] {
                column.guests = guests
            } else if let day = WeekdaysDecoder.day(named: word) {
                days.append(day)
            } else if let count = counts.last, ["guest", "adult", "p"].contains(word) {
                (column.guests, counts) = (path.contains("+") ? Limits.maxGuests : count, [])
            } else if ["night", "week"].contains(word), counts.count == 1, !path.contains("+") {
                column.nights = counts.removeLast() * (word == "week" ? 7 : 1)
            } else if !plain.contains(word), word != "week" || !name.has(["day"]), word != "guest" || column.guests == 0
            {
                return nil
            }
        }
        // Two days are the ends of a range, unless they are named as a pair.
        if days.count == 2, !path.contains(where: "&+/,".contains), !name.has(["and"]) {
            days = (0...(days[1] - days[0] + 7) % 7).map { (days[0] + $0) % 7 }
        }
        if !days.isEmpty { column.weekdays = Weekdays(days.map(Weekdays.init(index:))) }
        let isNightlyTwice = column.nights != nil && name.words.count { $0 == "night" } > 1
        return counts.isEmpty && column != RateColumn() && !isNightlyTwice
            && column.nights ?? 1 <= SearchLimits.maxNights
            ? column : nil
    }
}

extension RateColumn {
    fileprivate var family: [Bool] { [guests > 0, nights != nil, weekdays != .all] }
}
