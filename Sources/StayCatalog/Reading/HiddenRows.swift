import StayFormats
import StayRules
import StaySupport

/// Applies the rules that keep a row from guests, and accounts for the listings and rooms that they hide.
final class HiddenRows {
    private enum Verdict {
        case hidden, shown, silent
        /// Hidden, unless another field says that the row is shown.
        case presumedHidden
    }

    private let showsUnpublished: Bool
    private let now: Now
    private var causes = Tally()
    private var count = 0
    /// How to offer the rows that an unknown status or an empty flag hides, once there is one.
    private var leniency: Notice?
    /// Why the latest row that was hidden was.
    private(set) var lastCause: String?
    /// When the clock will next show or hide a row, in seconds since 1970.
    private(set) var nextChange: Int?
    /// The rank of each known status: 1 for on offer, -1 for withdrawn.
    private let statuses = ByteTable<Int>()

    init(showsUnpublished: Bool, now: Now) {
        self.showsUnpublished = showsUnpublished
        self.now = now
    }

    var notices: [Notice] {
        (causes.isEmpty ? [] : [.hiddenRows(count: count, causes: causes.description)])
            + (leniency.map { [$0] } ?? [])
    }

    /// For a listing, a room type or a rate plan.
    func hides(_ record: FieldMap) -> Bool {
        guard record.hasOthers, !showsUnpublished, let match = cause(in: record) else { return false }
        let text =
            match.value.isContainer ? "set" : quoted(match.value.text.part(0..<min(match.value.text.count, 40)).string)
        let isTime = [.hide(.whenSet), .hide(.whenHeld)].contains(match.source.binding.use)
        let isDated = [.hide(.untilPublished), .hide(.whenFuture)].contains(match.source.binding.use)
        let state =
            match.value.isAbsent
            ? "empty"
            : isTime ? "set" : isDated ? "yet to come" : match.source.binding.use == .hide(.whenPast) ? "past" : text
        let binding = match.source.binding
        if leniency == nil, binding.use == .hide(.unlessOnOffer), standing(of: match.value) == 0 {
            leniency = .unknownStatuses(lenient: record.part.line(Binding(binding.path, .hide(.whenWithdrawn))))
        } else if leniency == nil, binding.use == .hide(.unlessTrue), match.value.isAbsent {
            leniency = .emptyFlags(lenient: record.part.line(Binding(binding.path, .hide(.whenFalse))))
        }
        count += 1
        lastCause = "\(match.source.path) is \(state)"
        causes.add("\(match.source.path) is \(state)")
        return true
    }

    /// For any other row.
    func leavesOut(_ record: FieldMap) -> Bool { record.hasOthers && cause(in: record) != nil }

    private func cause(in record: FieldMap) -> FieldMap.Match? {
        var isShown = false
        var hidden: FieldMap.Match?
        var presumed: FieldMap.Match?
        record.forEachOther { match in
            guard case .hide(let rule) = match.source.binding.use else { return }
            switch verdict(of: rule, on: match.value) {
            case .hidden: hidden = hidden ?? match
            case .presumedHidden: presumed = match
            case .shown: isShown = true
            case .silent: break
            }
        }
        return hidden
            ?? (isShown || (record.part.kind.hasListingFields && record[StandardField.active]?.value.truth == true)
                ? nil : presumed)
    }

    private func verdict(of rule: HideRule, on value: Value) -> Verdict {
        if rule == .untilPublished, value.isSet == false { return .presumedHidden }
        guard value.holdsSomething else { return rule == .unlessTrue ? .hidden : .silent }
        switch rule {
        case .whenSet: return value.isSet == true ? .hidden : .silent
        case .whenHeld: return value.isHeld ? .hidden : .silent
        case .whenFalse, .unlessTrue: return value.isSet.map { $0 ? .shown : .hidden } ?? .silent
        case .untilPublished, .whenFuture: return hasCome(value, endingItsDay: false) == false ? .hidden : .silent
        case .whenPast: return hasCome(value, endingItsDay: true) == true ? .hidden : .silent
        case .unlessOnOffer: return standing(of: value) > 0 ? .shown : .hidden
        case .whenWithdrawn: return standing(of: value) < 0 ? .hidden : .silent
        case .unless(let values): return Self.isOne(of: values, value) ? .shown : .hidden
        case .when(let values): return Self.isOne(of: values, value) ? .hidden : .silent
        }
    }

    private static func isOne(of values: [String], _ value: Value) -> Bool {
        let text = value.text.trimmed.string.lowercased()
        return values.contains { $0.lowercased() == text }
    }

    private func standing(of value: Value) -> Int {
        guard value.text.count <= 40 else { return 0 }
        if let known = statuses[value.text] { return known }
        let standing =
            Statuses.isOnOffer(value.text.string) || value.truth == true
            ? 1 : Statuses.isWithdrawn(value.text.string) ? -1 : 0
        if statuses.count < 1000 { statuses.insert(standing, for: value.text) }
        return standing
    }

    /// Nil if it is no time. One without an offset counts as UTC.
    private func hasCome(_ value: Value, endingItsDay: Bool) -> Bool? {
        guard value.isSet == true, let date = DateText(value.text.trimmed), let day = date.readings.values.max() else {
            return nil
        }
        let instant = day.number * 86_400 + (date.secondByOffset ?? date.utcSecond ?? (endingItsDay ? 86_400 : 0))
        guard case .time(let seconds) = now else { return instant <= now.day(in: nil).number * 86_400 }
        if instant > seconds { nextChange = min(nextChange ?? instant, instant) }
        return instant <= seconds
    }
}
