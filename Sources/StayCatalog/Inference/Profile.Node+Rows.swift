import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// How the first values of one path go with those of another in the same rows.
extension Profile.Node {
    var numbers: [Int32: Double] { firstValues.compactMapValues(Double.init) }

    var trueShare: Double {
        Double(firstValues.values.count { ["1", "true", "t", "y", "yes"].contains($0.lowercased()) })
            / Double(max(1, firstValues.count))
    }

    private var days: [Int32: CalendarDay] {
        firstValues.compactMapValues { text in text.withBytes { DateText($0)?.readings.values.min() } }
    }

    /// How often it rises and falls from one row to the next, where the other rises.
    /// - Parameter owner: Rows that differ in it are not compared.
    func trend(along other: Profile.Node, for owner: Profile.Node?) -> (rises: Int, falls: Int) {
        let (own, others) = (numbers, other.numbers)
        let steps = own.compactMap { row, value -> Double? in
            guard let next = own[row + 1], let less = others[row], let more = others[row + 1], less < more,
                owner?.firstValues[row] == owner?.firstValues[row + 1]
            else { return nil }
            return next - value
        }
        return (steps.count { $0 > 0 }, steps.count { $0 < 0 })
    }

    func isAlwaysBefore(_ other: Profile.Node) -> Bool {
        let later = other.days
        let pairs = days.compactMap { row, day in later[row].map { (day, $0) } }
        return pairs.contains { $0 < $1 } && pairs.allSatisfy { $0 <= $1 }
    }

    func isAlways(_ days: Weekdays) -> Bool {
        let (parser, decoder) = (JSONParser(), WeekdaysDecoder())
        defer { withExtendedLifetime(parser) {} }
        return (lists + texts.map { text in JSONWriter.bytes { $0.value(text) } }).allSatisfy { json in
            (try? json.withBytes { try decoder.weekdays(parser.parse($0)) }) == days
        }
    }

    /// Whether each row that it names holds more guests than the row that names it, as a house does than its wings.
    func namesLarger(by ids: Profile.Node, guests: Profile.Node) -> Bool {
        let sizes = guests.numbers
        let byID = Dictionary(ids.firstValues.map { ($1, sizes[$0]) }) { first, _ in first }
        let pairs = firstValues.compactMap { row, id in byID[id].map { (whole: $0 ?? 0, part: sizes[row] ?? .infinity) }
        }
        return !pairs.isEmpty && pairs.allSatisfy { $0.whole > $0.part }
    }

    /// Whether a row has another value than the first with its key. A blank may only stand for the same again.
    func varies(for key: Profile.Node) -> Bool {
        distinctCount > key.distinctCount
            || Dictionary(grouping: key.firstValues.keys.sorted()) { key.firstValues[$0] }.values.contains { rows in
                rows.contains { firstValues[$0].map { $0 != firstValues[rows[0]] } == true }
            }
    }

    /// Whether the rows with one key mostly have one day after another.
    func countsDays(for key: Profile.Node) -> Bool {
        let runs = Dictionary(grouping: days) { key.firstValues[$0.key] }.values.map { $0.map(\.value).sorted() }
        let steps = runs.flatMap { zip($0, $0.dropFirst()).map { $0.distance(to: $1) } }
        return steps.count { $0 == 1 || $0 == 7 } * 2 > max(1, steps.count)
    }

    /// Whether it is a length, and mostly far from that of the rows' dates. A booking's never is.
    func isOtherLength(from start: Profile.Node, to end: Profile.Node) -> Bool {
        let (starts, ends) = (start.days, end.days)
        let gaps = numbers.compactMap { row, nights in
            starts[row].flatMap { start in ends[row].map { abs(Double(start.distance(to: $0)) - nights) } }
        }
        return gaps.count { $0 > 1 } * 2 > gaps.count
    }
}
