import StayRules

/// The days and the status of a dated row that no field is named for.
extension PartInference {
    func takeDays(among unclaimed: [Candidate]) {
        guard !hasEnd, has("startDate") || !has("date") else { return }
        let nodes = unclaimed.filter { !$0.isJoined }.map { (node: $0.node, name: $0.name) }
        for (field, node) in UnnamedDays.fields(among: nodes, hasStart: has("startDate")) {
            hold(Claim(field: field.stringValue, standing: .guess, order: 90_000), for: node)
        }
    }

    /// Under any name, it is the values that show one.
    func takeStatus(among unclaimed: [Candidate]) {
        guard part.kind != .openDates, !has("status") else { return }
        let others = Words.set("payment deposit refund invoice note comment reason sync cleaning housekeeping id")
        let statuses = unclaimed.filter { candidate in
            (!candidate.isJoined
                || Name(candidate.node.path).holders.joined().contains(where: ["status", "state"].contains))
                && !candidate.name.has(others)
                && candidate.node.texts.count(where: BookingStatuses.isKnown) * 2 >= max(1, candidate.node.texts.count)
        }
        if statuses.count == 1 { hold(Claim(field: "status", standing: .guess, order: 90_000), for: statuses[0].node) }
    }

    /// Any other may be the row's end, or say when a price or a plan can be booked.
    func doubtAboutDay(_ candidate: Candidate) -> Doubt? {
        guard part.kind.isDated || part.kind == .ratePlans, candidate.node.hasEvidence, !candidate.isJoined,
            UnnamedDays.isDay(candidate.node, named: candidate.name)
        else { return nil }
        guard part.kind.isDated else { return .rule }
        let isCounted = part.kind != .calendar && has("nights")
        if !hasEnd, !isCounted, let first = ["startDate", "date"].flatMap(part.paths).first {
            return .secondDay(first: first)
        }
        return part.kind == .calendar && has("price") || has("total") ? .entryMember : nil
    }

    private var hasEnd: Bool { ["endDate", "lastNight", "range"].contains(where: has) }
}
