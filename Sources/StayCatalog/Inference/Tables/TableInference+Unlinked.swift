/// Tells what a table is that points at no listing, and may yet hold for all of them.
extension TableInference {
    func classifyUnlinked(_ table: String, named name: Name) throws {
        let columns = graph.columns(of: table) ?? []
        let references = graph.references(of: table).filter {
            $0.table != nil && !Words.people.contains(graph.name(of: $0.table ?? "").head)
        }
        guard let kind = likelyKind(named: name, with: columns),
            references.isEmpty || references.contains(where: { Words.listingNouns.contains($0.stem.head) })
                || ["fee", "season"].contains(name.subject)
                    && !graph.references(of: router?.listings.table ?? "", to: references.map(\.table).contains)
                        .isEmpty,
            !name.has(Words.unpaid), !name.has(Words.chosen), !graph.tables.isSecondary(table),
            !isCovered(table, as: kind.isDated ? .bookings : .fees), !isCovered(table, as: .listings),
            // What other rows point at is a list of kinds.
            kind.isDated || kind == .ratePlans
                || !graph.tables.names.contains(where: { !graph.references(of: $0, to: { $0 == table }).isEmpty })
        else { return }
        let (forAll, count) = (Mapping.Part(kind, forAllIn: table), parts.count)
        // A closure or a season's percent suits every listing alike, as no amount does.
        if kind == .closures || kind == .calendar, saysNothingOfWhich(kind, named: name, with: columns) {
            try add(forAll, route: nil) { profile, part in
                kind == .closures || DatedRows(profile).onlyAdjusts ? part : nil
            }
        }
        guard parts.count == count else { return }
        try ask(about: table, .unlinkedTable(suggestions: kind == .bookings ? [] : [forAll]), route: nil)
    }

    /// Any other column, a closure's name or another word in its table's may say which listings are meant, if any are.
    private func saysNothingOfWhich(_ kind: PartKind, named name: Name, with columns: [String]) -> Bool {
        let plain = Words.set("id description note comment reason active sort order position priority").union(
            kind == .closures ? [] : ["name", "title", "label", "season"])
        let isNamedSo =
            kind == .closures
            ? name.words.allSatisfy(
                Words.closures.union(Words.tableFillers).union(["global", "site", "park"]).contains)
            : name.has(Words.seasons) && !name.has(Words.discounts)
        return isNamedSo
            && columns.map { Name($0) }.allSatisfy { column in
                column.words.allSatisfy(plain.contains) || column.words.last == "at"
                    || [RowField.startDate, .endDate, .date, .adjustPercent].contains {
                        RowNames.dated.claim(to: $0, of: column) != nil
                    }
            }
    }

    /// Nil if it takes no night and sets no price.
    private func likelyKind(named name: Name, with columns: [String]) -> PartKind? {
        func has(_ field: RowField, in names: NameTable = RowNames.dated) -> Bool {
            names.best(for: field, among: columns) != nil
        }
        if (RowField.bases + [.amount]).contains(where: { has($0, in: RowNames.surcharges) }) {
            if Words.fees.contains(name.subject) { return .fees }
            if Words.taxes.contains(name.subject) { return .taxes }
        }
        if name.words.suffix(2) == ["rate", "plan"], has(.adjustPercent) { return .ratePlans }
        guard has(.startDate) && has(.endDate) || has(.date), !Words.asides.contains(name.head) else { return nil }
        if Words.closures.contains(name.head) { return .closures }
        let isRates = Words.calendars.contains(name.head) || name.has(Words.seasons)
        if Words.stays.contains(name.head)
            || !isRates && columns.contains(where: { Name($0).has(["checkin", "arrival"]) })
        {
            return .bookings
        }
        return isRates || has(.adjustPercent) && !name.has(Words.discounts) ? .calendar : nil
    }

    /// Plans that name no hotel, and that only dated rates point at, are those of all.
    func sharedPlans() -> Mapping.Part? {
        let shared = graph.tables.names.first { table in
            graph.isRatePlan(table) && !brief.ignores(table) && graph.columns(of: table) != nil
                && !graph.isPriced(table)
                && !graph.references(of: table).contains { $0.table != nil || $0.stem.has(Words.listingNouns) }
                && graph.isNamedOnlyByDatedRows(table)
        }
        return shared.map { Mapping.Part(.ratePlans, forAllIn: $0) }
    }
}
