import StayFormats
import StayRules

/// Decides which rows their source keeps from guests, and accounts for them.
final class HiddenRows {
    private var causes = Tally()
    private var doubts = Tally()
    private var count = 0
    /// Why the latest row that was hidden was.
    private(set) var lastCause: String?

    /// Judges the loaded record by its own fields alone.
    func hides(_ record: FieldMap) -> Bool {
        var isShown = false
        var presumed = SourceField?.none
        var doubted: [String] = []
        for (value, source) in record.members {
            guard let rule = source.visibility, let verdict = rule.verdict(on: value) else { continue }
            switch verdict {
            case .hidden: return hide(because: rule == .hidesWhenSet ? "\(source.path) is set" : Self.describe(value))
            case .presumedHidden: presumed = source
            case .shown: isShown = true
            case .unknown: doubted.append(Self.describe(value))
            }
        }
        if let presumed, !isShown, record[Meaning(StandardField.active)]?.value.truth != true {
            return hide(because: "\(presumed.path) is empty")
        }
        for doubt in doubted { doubts.add(doubt) }
        return false
    }

    var notices: [String] {
        let hidden =
            "Hidden as deleted, draft or unpublished: \(count) of the rows, where \(causes). "
            + "To offer them, put in a config file: \(ConfigLine.setting("showUnpublished", true))"
        let doubted = "Offered, since it is not known to mean deleted, draft or unpublished: rows where \(doubts)."
        return (causes.isEmpty ? [] : [hidden]) + (doubts.isEmpty ? [] : [doubted])
    }

    private func hide(because cause: String) -> Bool {
        count += 1
        lastCause = cause
        causes.add(cause)
        return true
    }

    private static func describe(_ value: Value) -> String {
        "\(value.key.string) is \(value.isContainer ? "not text" : quoted(value.text.part(0..<min(value.text.count, 40)).string))"
    }
}
