import StayModel
import StaySupport

/// Rates with their overlaps settled, read where they are stored.
///
/// It is stored as 32-bit numbers and then tables. The numbers are how many stretches of days it has, how many tables each
/// has (one, or one for each weekday), and for each stretch its first day and where its tables start. A table is a count
/// and then each rate as three varints. Equal tables are stored once.
package struct RateCalendar: BitwiseCopyable, Sendable {
    /// The rates of one day: its season, its allotment, its prices, and then its totals by length.
    package struct Table: Sequence, IteratorProtocol {
        private var reader: ByteReader
        private var left: Int

        fileprivate init(_ bytes: Bytes) {
            reader = ByteReader(bytes)
            left = bytes.isEmpty ? 0 : reader.number()
        }

        @inline(__always)
        package mutating func next() -> Rate? {
            guard left > 0 else { return nil }
            left &-= 1
            return Rate(Rate.Kind(order: reader.number()), guests: reader.number(), amount: reader.number())
        }

        /// The bytes that it has read.
        fileprivate var length: Int { reader.position }
    }

    private let bytes: Bytes
    private let count, width: Int

    package init(_ stored: Bytes) {
        bytes = stored
        (count, width) = stored.isEmpty ? (0, 1) : (Int(stored.load(UInt32.self)), Int(stored.load(UInt32.self, at: 4)))
    }

    package var isEmpty: Bool { count == 0 }

    /// The days on which it may say something else than on the day before.
    package var changes: some Sequence<CalendarDay> { (0..<count).lazy.map { CalendarDay(number: number($0, 0)) } }

    package subscript(day: CalendarDay) -> Table { table(at: place(ofTableOn: day)) }

    /// Equal for days that have the same rates.
    package func place(ofTableOn day: CalendarDay) -> Int {
        guard !isEmpty, case (let first, let last) = (number(0, 0), number(count &- 1, 0)), first <= day.number else {
            return 0
        }
        // Each stretch has a day at least, which leaves little to search where rates change daily.
        let most = min(count, day.number &- first &+ 1)
        let least = min(most, max(1, count &- (last &- day.number)))
        let passed = (least..<most).partitionPoint { number($0, 0) > day.number }
        return number(passed &- 1, width == 1 ? 1 : 1 &+ Weekdays(of: day).rawValue.trailingZeroBitCount)
    }

    /// Gives every rate that any day has.
    package func forEachRate(_ body: (Rate) -> Void) {
        var place = 0
        while !isEmpty, tablesStart + place < bytes.count {
            var table = table(at: place)
            while let rate = table.next() { body(rate) }
            place += table.length
        }
    }

    /// Entries that would be stored as it is.
    package var entries: [RateEntry] {
        (0..<max(0, count - 1)).flatMap { stretch in
            (0..<width).flatMap { weekday in
                table(at: number(stretch, 1 + weekday)).map {
                    RateEntry(
                        start: CalendarDay(number: number(stretch, 0)),
                        end: CalendarDay(number: number(stretch + 1, 0)),
                        weekdays: width == 1 ? .all : Weekdays(index: weekday), $0)
                }
            }
        }
    }

    private var tablesStart: Int { 8 &+ 4 &* count &* (width &+ 1) }

    private func table(at place: Int) -> Table {
        Table(isEmpty ? .empty : bytes.part(tablesStart &+ place..<bytes.count))
    }

    @inline(__always)
    private func number(_ stretch: Int, _ column: Int) -> Int {
        Int(bytes.load(UInt32.self, at: 8 &+ 4 &* (stretch &* (width &+ 1) &+ column)))
    }
}

extension RateCalendar {
    /// Which rate holds on each stretch of days, for each kind and head count.
    package struct Grid {
        /// Each rate without its amount, in the order of a table, and its entries.
        fileprivate let columns: [(key: Rate, entries: [CalendarEntry])]
        fileprivate let edges: [CalendarDay]
        fileprivate let width: Int

        fileprivate init(_ entries: [RateEntry]) {
            var byKey: [Int: (key: Rate, entries: [CalendarEntry])] = [:]
            var days = Set<CalendarDay>()
            let supported = CalendarEntry.blockedForever.start...CalendarEntry.blockedForever.end
            for entry in entries {
                let key = Rate(entry.rate.kind, guests: entry.rate.guests, amount: 0)
                byKey[key.kind.order << 32 | key.guests, default: (key, [])].entries.append(
                    entry.entry(with: DayRules(price: entry.rate.amount)))
                days.insert(entry.start.clamped(to: supported))
                days.insert(entry.end.clamped(to: supported))
            }
            columns = byKey.sorted { $0.key < $1.key }.map(\.value)
            edges = days.sorted()
            width = entries.allSatisfy { $0.weekdays == .all } ? 1 : 7
        }

        /// Most are seen to be within it without being laid out.
        package static func isPastLimit(_ entries: [RateEntry]) -> Bool {
            let (kinds, guests) = entries.reduce((0, 0)) { (max($0.0, $1.rate.kind.order), max($0.1, $1.rate.guests)) }
            let mostColumns = min(entries.count, (kinds + 1) * (guests + 1))
            return mostColumns * 2 * entries.count * 7 > Limits.maxRates && Grid(entries).size > Limits.maxRates
        }

        /// Storing it takes time and memory in proportion.
        private var size: Int { columns.count * edges.count * width }

        /// For each stretch, weekday and column. Negative is none.
        fileprivate func amounts() -> [Int] {
            var amounts = [Int](repeating: -1, count: size)
            var schedule = Schedule()
            for (column, rates) in columns.enumerated() {
                schedule.settle(rates.entries)
                for span in schedule.spans {
                    var stretch = edges.indices.partitionPoint { edges[$0] >= span.start }
                    while edges[stretch] < span.end {
                        for day in 0..<width where width == 1 || span.weekdays.contains(Weekdays(index: day)) {
                            amounts[(stretch * width + day) * columns.count + column] = span.rules.price ?? -1
                        }
                        stretch += 1
                    }
                }
            }
            return amounts
        }
    }

    /// Writes nothing for no entries.
    package static func write(_ entries: [RateEntry], to buffer: inout ByteBuffer) {
        guard !entries.isEmpty else { return }
        let grid = Grid(entries)
        let amounts = grid.amounts()
        var tables = ByteBuffer()
        var places: [ArraySlice<Int>: UInt32] = [:]
        func place(of row: ArraySlice<Int>) -> UInt32 {
            if let known = places[row] { return known }
            let place = UInt32(tables.count)
            places[row] = place
            tables.append(number: row.count { $0 >= 0 })
            for (column, amount) in zip(grid.columns, row) where amount >= 0 {
                for number in [column.key.kind.order, column.key.guests, amount] { tables.append(number: number) }
            }
            return place
        }
        // The first table is that of the days before any stretch.
        var last = [UInt32](
            repeating: place(of: ArraySlice(repeating: -1, count: grid.columns.count)), count: grid.width)
        var numbers: [UInt32] = []
        for (stretch, day) in grid.edges.enumerated() {
            let own = (0..<grid.width).map { weekday in
                place(
                    of: amounts[((stretch * grid.width + weekday) * grid.columns.count)...].prefix(grid.columns.count))
            }
            if own != last { numbers += [UInt32(day.number)] + own }
            last = own
        }
        for number in [UInt32(numbers.count / (grid.width + 1)), UInt32(grid.width)] + numbers {
            buffer.append(value: number)
        }
        buffer.append(contentsOf: tables)
    }
}

extension Rate.Kind {
    /// It is stored.
    package var order: Int {
        switch self {
        case .season: 0
        case .allotment: 1
        case .price: 2
        case .total(let nights): 2 + nights
        }
    }

    @inline(__always)
    fileprivate init(order: Int) {
        self = order > 2 ? .total(nights: order &- 2) : order == 2 ? .price : order == 1 ? .allotment : .season
    }
}
