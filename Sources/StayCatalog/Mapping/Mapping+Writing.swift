/// A mapping as a config file has it.
extension Mapping {
    /// The members that say all of it. A path with an open question is only named as that.
    var written: [(String, ConfigValue?)] {
        let settled = parts.filter { $0.kind != .unsettled }
        let lists = settled.filter { $0.table == nil }.map { ($0.kind.rawValue, Optional($0.written)) }
        let tables = settled.compactMap { part in part.table.map { ($0, Optional(part.written)) } }
        let all = [listings] + settled
        let unread = all.flatMap { part in
            let used = Set(part.bindings.filter { $0.use != .ignored && $0.use != .published }.map(\.path))
            return part.bindings.filter { $0.use == .ignored && !used.contains($0.path) }.map { part.subject($0.path) }
        }
        let questions =
            all.flatMap { part in part.bindings.filter { $0.doubt != nil }.map { part.subject($0.path) } }
            + parts.filter { $0.kind == .unsettled }.compactMap(\.table)
        return [("complete", ConfigValue(true)), ("open", ConfigValue(questions.withoutRepeats))]
            + [("listings", listings.table.map { ConfigValue($0) })] + listings.written.members
            + [("lists", ConfigValue(lists)), ("tables", ConfigValue(tables))]
            + [("ignore", ConfigValue((unread + ignored).withoutRepeats))]
    }
}

extension Mapping.Part {
    /// A whole config file that gives this part these bindings.
    func line(_ bindings: Binding..., unsetting unset: [String] = []) -> ConfigValue {
        var part = Mapping.Part(kind, table: table)
        part.bindings = bindings
        part.unset = unset
        return part.line
    }

    var line: ConfigValue {
        guard kind != .listings else { return written }
        return .setting(table == nil ? "lists" : "tables", .setting(table ?? kind.rawValue, written))
    }

    fileprivate var written: ConfigValue {
        let open = Set(bindings.filter { $0.doubt != nil }.map(\.path))
        let settled = bindings.filter { !open.contains($0.path) }
        let byField = Dictionary(grouping: settled.filter { $0.field != nil }) { $0.field ?? "" }
        let fields = settled.compactMap(\.field).withoutRepeats.map { name -> (String, ConfigValue?) in
            let paths = byField[name, default: []].sorted { $0.rank < $1.rank }.map(\.writtenPath)
            return (name, paths.count == 1 ? paths[0] : .list(paths))
        }
        func byPath(_ write: (Binding) -> ConfigValue?) -> ConfigValue {
            ConfigValue(settled.map { ($0.path, write($0)) })
        }
        return ConfigValue([
            ("as", kind == .listings || table == nil ? nil : ConfigValue(kind.rawValue)),
            ("join", ConfigValue(joins.map { ($0.alias, ConfigValue([$0.path, $0.table, $0.column])) })),
            ("fields", ConfigValue(fields + unset.map { ($0, .json("null")) })),
            ("charges", byPath(\.writtenCharge)),
            ("rates", byPath { binding in binding.rate.map { ConfigValue($0.written + binding.writtenForm) } }),
            ("hide", byPath { if case .hide(let rule) = $0.use { rule.written } else { nil } }),
            ("amenityFlags", byPath { if case .amenity(let name) = $0.use { ConfigValue(name) } else { nil } }),
        ])
    }
}

extension Binding {
    fileprivate var writtenForm: [(String, ConfigValue?)] {
        let names = units.map(\.rawValue).sorted()
        return [
            ("as", names.count == 1 ? ConfigValue(names[0]) : ConfigValue(names)),
            ("currency", currency.map { ConfigValue($0.text) }),
        ]
    }

    fileprivate var writtenPath: ConfigValue {
        units.isEmpty && currency == nil ? ConfigValue(path) : ConfigValue([("path", ConfigValue(path))] + writtenForm)
    }

    fileprivate var writtenCharge: ConfigValue? {
        guard case .charge(let charge) = use else { return nil }
        let own: [(String, ConfigValue?)] = [
            (charge.kind.rawValue, ConfigValue(charge.basis.rawValue)),
            ("name", charge.name.isEmpty ? nil : ConfigValue(charge.name)),
            ("petsOnly", charge.petsOnly ? ConfigValue(true) : nil),
            ("adultsOnly", charge.adultsOnly ? ConfigValue(true) : nil),
        ]
        return ConfigValue(own + writtenForm)
    }
}

extension HideRule {
    fileprivate var written: ConfigValue {
        switch self {
        case .unless(let values): .setting("unless", ConfigValue(values))
        case .when(let values): .setting("when", ConfigValue(values))
        default: ConfigValue(Self.named.first { $0.value == self }?.key ?? "")
        }
    }
}

extension Sequence where Element: Hashable {
    var withoutRepeats: [Element] {
        var seen = Set<Element>()
        return filter { seen.insert($0).inserted }
    }
}
