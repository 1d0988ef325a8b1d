import StayRules

/// The days in a dated row that no field is named for.
extension PartInference {
    private static let ends = Words.set("to until till end hasta bis au tot ate fin")
    private static let lasts = Words.set("last through thru final")

    /// That is `arrival_to` beside `arrival_from`, and `last_day` beside `first_day`.
    func takeEnd(among unclaimed: [Candidate]) {
        guard has("startDate"), !hasEnd else { return }
        let days = unclaimed.filter { isDay($0) && ($0.name.has(Self.ends) || $0.name.has(Self.lasts)) }
        guard days.count == 1 else { return }
        let field = days[0].name.has(Self.lasts) ? "lastNight" : "endDate"
        hold(Claim(field: field, standing: .guess, order: 90_000), for: days[0].node)
    }

    /// Any other may be the row's end, or say when a price can be booked.
    func doubtAboutDay(_ candidate: Candidate) -> Doubt? {
        guard part.kind.isDated, candidate.node.hasEvidence, isDay(candidate) else { return nil }
        let isCounted = part.kind != .calendar && has("nights")
        if !hasEnd, !isCounted, let first = ["startDate", "date"].flatMap(part.paths).first {
            return .secondDay(first: first)
        }
        return part.kind == .calendar && has("price") || has("total") ? .entryMember : nil
    }

    private var hasEnd: Bool { ["endDate", "lastNight", "range"].contains(where: has) }

    private func isDay(_ candidate: Candidate) -> Bool {
        let node = candidate.node
        return !candidate.isJoined && !candidate.name.isTimestamp
            && (node.hasEvidence
                ? node.mostly(.writtenDate) : candidate.name.has(["date", "day", "arrival", "checkin"]))
    }
}
