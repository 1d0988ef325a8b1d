/// Bounds the work that the repeating events of one feed may take.
final class RepeatBudget {
    private var left = FormatLimits.repeatDates

    func spend(_ dates: Int, line: Int) throws(FormatError) {
        left -= dates
        guard left < 0 else { return }
        throw FormatError(
            "its repeating events are past the limit of \(FormatLimits.repeatDates) dates; "
                + "make them repeat less often, or end sooner", line: line)
    }
}
