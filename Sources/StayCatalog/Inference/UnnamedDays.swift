/// Finds the first and the last day of a row among the days that no field is named for.
enum UnnamedDays {
    private static let ends = Words.set("to until till end hasta bis au tot ate fin")
    private static let lasts = Words.set("last through thru final")
    /// These are not about the nights of a stay.
    private static let others = Words.set(
        "due birth dob payment paid deadline expiry expire cancellation booking order")

    static func isDay(_ node: Profile.Node, named name: Name) -> Bool {
        guard !name.isTimestamp else { return false }
        guard node.hasEvidence else { return name.has(["date", "day", "arrival", "checkin"]) }
        return node.mostly(.writtenDate) || node.always(.date) && name.has(["date"])
    }

    /// With a start, that is `arrival_to` beside `arrival_from`, and `last_day` beside `first_day`. With none, it is the only
    /// two days, where one is always the later.
    static func fields(among nodes: [(node: Profile.Node, name: Name)], hasStart: Bool) -> [(RowField, Profile.Node)] {
        func end(_ name: Name) -> RowField { name.has(lasts) ? .lastNight : .endDate }
        let days = nodes.filter { isDay($0.node, named: $0.name) }
        guard !hasStart else {
            let named = days.filter { $0.name.has(ends) || $0.name.has(lasts) }
            return named.count == 1 ? [(end(named[0].name), named[0].node)] : []
        }
        guard days.count == 2, !days.contains(where: { $0.name.has(others) }), days[0].node.isAlwaysBefore(days[1].node)
        else { return [] }
        return [(.startDate, days[0].node), (end(days[1].name), days[1].node)]
    }
}
