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

    /// Under any name, it is the values that show one. Breakfast and insurance are declined too, but not confirmed.
    func takeStatus(among unclaimed: [Candidate]) {
        guard part.kind != .openDates, !has("status") else { return }
        let others = Words.set("payment invoice reason sync cleaning housekeeping insurance").union(Words.chosen)
        let statuses = unclaimed.filter { candidate in
            let (name, values) = (Name(candidate.node.path), candidate.node.texts.map(FieldName.key))
            guard !name.has(others),
                candidate.node.texts.count(where: BookingStatuses.isKnown) * 2 >= max(1, values.count)
            else {
                return false
            }
            guard !candidate.isJoined else {
                return name.holders.joined().contains(where: ["status", "state"].contains)
            }
            return part.kind == .calendar
                ? values.contains(where: ["booked", "blocked", "reserved"].contains)
                : values.contains { $0.hasPrefix("confirm") }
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

    /// A listing's or a room's own `From` and `To`.
    func doubtAboutOwnDates(_ candidate: Candidate) -> Doubt? {
        func isBare(_ node: Profile.Node, _ words: Set<String>) -> Bool {
            node.isAtTop && node.hasEvidence && node.mostly(.date) && Name(node.path).has(words)
                && Name(node.path).words.allSatisfy(words.union(["date", "day"]).contains)
        }
        guard part.kind.hasListingFields, !has("bookableFrom"), !has("bookableUntil"),
            isBare(candidate.node, ["from", "start", "begin", "von", "desde"]),
            let end = candidate.node.siblings.first(where: {
                isBare($0, ["to", "until", "till", "end", "bis", "hasta"])
            })
        else { return nil }
        return .ownDates(end: end.path)
    }

    private var hasEnd: Bool { ["endDate", "lastNight", "range"].contains(where: has) }
}
