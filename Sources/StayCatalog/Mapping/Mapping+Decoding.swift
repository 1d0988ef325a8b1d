import StayFormats
import StayRules

/// The members of a config file that are its mapping. Each adds to what earlier ones have said.
extension Mapping {
    static let memberNames =
        ["complete", "open", "ignore", "listings", "lists", "tables"] + Part.memberNames + tableKinds.map(\.rawValue)
    private static let tableKinds = PartKind.allCases.filter { ![.listings, .childPrices, .unsettled].contains($0) }

    /// Returns whether the member is one of a mapping's.
    mutating func read(_ member: Value) throws(ValueFault) -> Bool {
        let key = FieldName.key(member.key.string)
        switch key {
        case "complete": isComplete = try member.flag()
        case "open": open += try member.strings()
        case "ignore": ignored += try member.strings()
        case "listings": listings.table = try member.string()
        case "lists":
            for list in try member.members() {
                let kind = try Self.kind(named: list.key.string, among: PartKind.allCases.filter(\.mayBeList))
                try read(list, into: place(of: kind, table: nil))
            }
        case "tables":
            for table in try member.members() {
                guard let kind = table.kind == .string ? table : table["as"] else {
                    throw ValueFault(#"\#(quoted(table.key.string)) needs to say what it is, such as "as": "bookings""#)
                }
                let place = place(
                    of: try Self.kind(named: kind.text.string, among: Self.tableKinds), table: table.key.string)
                if table.kind == .object { try read(table, into: place) }
            }
        default:
            guard let kind = Self.tableKinds.first(where: { $0.rawValue.lowercased() == key }) else {
                return try listings.read(member)
            }
            // A list of rules is the setting of that name.
            if PartKind.rules.contains(kind), member.kind != .string { return false }
            for table in try member.strings() {
                parts[place(of: kind, table: table)].isGivenAsCalendar = kind == .calendar
            }
        }
        return true
    }

    private mutating func read(_ object: Value, into place: Int) throws(ValueFault) {
        for member in try object.members() where !member.key.spells("as") {
            guard try parts[place].read(member) else {
                throw ValueFault("\(quoted(member.key.string)) is not one of \(listed(Part.memberNames))")
            }
        }
    }

    private mutating func place(of kind: PartKind, table: String?) -> Int {
        if let place = parts.firstIndex(where: { $0.kind == kind && $0.table == table }) { return place }
        parts.append(Part(kind, table: table))
        return parts.count - 1
    }

    private static func kind(named name: String, among kinds: [PartKind]) throws(ValueFault) -> PartKind {
        try pick(name, among: kinds.map { ($0.rawValue, $0) })
    }
}

extension PartKind {
    var mayBeList: Bool { self == .photos || ListingPart(listing: self) != nil }
}

extension Mapping.Part {
    fileprivate static let memberNames = ["join", "fields", "charges", "rates", "hide", "amenityFlags"]

    fileprivate mutating func read(_ member: Value) throws(ValueFault) -> Bool {
        let read: (inout Self, String, Value) throws(ValueFault) -> Void
        switch FieldName.key(member.key.string) {
        case "join": read = { part, alias, value throws(ValueFault) in try part.readJoin(alias, value) }
        case "fields": read = { part, name, value throws(ValueFault) in try part.readField(name, value) }
        case "charges": read = { part, path, value throws(ValueFault) in try part.readCharge(path, value) }
        case "rates": read = { part, path, value throws(ValueFault) in try part.readRate(path, value) }
        case "hide": read = { part, path, value throws(ValueFault) in part.hide(path, by: try HideRule(value)) }
        case "amenityflags":
            read = { part, path, value throws(ValueFault) in part.add(path, .amenity(try value.string())) }
        default: return false
        }
        for inner in try member.members() {
            do { try read(&self, inner.key.string, inner) } catch {
                throw ValueFault("\(quoted(inner.key.string)): \(error.detail)")
            }
        }
        return true
    }

    private mutating func add(_ path: String, _ use: Binding.Use) { bindings.append(Binding(path, use)) }

    /// The values of two lines add up.
    private mutating func hide(_ path: String, by rule: HideRule) {
        for place in bindings.indices where bindings[place].path == path {
            switch (bindings[place].use, rule) {
            case (.hide(.unless(let earlier)), .unless(let values)):
                bindings[place].use = .hide(.unless(earlier + values))
                return
            case (.hide(.when(let earlier)), .when(let values)):
                bindings[place].use = .hide(.when(earlier + values))
                return
            case (.hide, _):
                bindings[place].use = .hide(rule)
                return
            default: continue
            }
        }
        add(path, .hide(rule))
    }

    private mutating func readJoin(_ alias: String, _ value: Value) throws(ValueFault) {
        guard case let parts = try value.strings(), parts.count == 3 else {
            throw ValueFault(#"it is not a column, a table and its column, such as ["room_id", "rooms", "id"]"#)
        }
        joins.removeAll { $0.alias == alias }
        joins.append(Mapping.Join(alias: alias, path: parts[0], table: parts[1], column: parts[2]))
    }

    /// The later line wins, but lists of dates add up, so that none is lost by naming another.
    private mutating func readField(_ name: String, _ value: Value) throws(ValueFault) {
        let key = FieldName.key(name)
        if value.kind == .null || !PartKind.dated.contains(where: { $0.rawValue.lowercased() == key }) {
            bindings.removeAll { $0.field.map(FieldName.key) == key }
        }
        unset.removeAll { FieldName.key($0) == key }
        guard value.kind != .null else { return unset.append(name) }
        for source in value.kind == .array ? Array(value.children) : [value] {
            guard let path = source.kind == .object ? source["path"] : source else {
                throw ValueFault("it has no path")
            }
            var binding = Binding(try path.string(), .field(name))
            binding.rank = bindings.count
            for member in source.children where !member.key.spells("path") { try binding.readForm(member) }
            bindings.append(binding)
        }
    }

    private mutating func readRate(_ path: String, _ value: Value) throws(ValueFault) {
        var (binding, column) = (Binding(path, .ignored), RateColumn())
        for member in try value.members() where try !column.read(member) { try binding.readForm(member) }
        guard column != RateColumn() else { throw ValueFault(#"it needs guests, nights or weekdays: {"guests": 2}"#) }
        guard kind == .calendar || kind.hasListingFields else { throw ValueFault("\(kind) have no rates") }
        binding.use = .rate(column)
        bindings.removeAll { $0.rate != nil && $0.path == path }
        bindings.append(binding)
    }

    private mutating func readCharge(_ path: String, _ value: Value) throws(ValueFault) {
        var binding = Binding(path, .ignored)
        var charges: [Charge] = []
        var (name, petsOnly, adultsOnly) = ("", false, false)
        for member in value.children {
            switch FieldName.key(member.key.string) {
            case "name": name = try member.string()
            case "petsonly": petsOnly = try member.flag()
            case "adultsonly": adultsOnly = try member.flag()
            case let key:
                guard let kind = Charge.Kind(rawValue: key) else {
                    try binding.readForm(member)
                    continue
                }
                let possible = Charge.Basis.allCases.map { Charge(kind: kind, basis: $0, name: "") }.filter(
                    \.isPossible)
                charges.append(try pick(member.string(), among: possible.map { ($0.basis.rawValue, $0) }))
            }
        }
        guard charges.count == 1 else {
            throw ValueFault(#"it needs one of fee, tax and discount: {"fee": "perNight"}"#)
        }
        guard name.utf8.count <= Limits.maxRuleNameBytes else {
            throw ValueFault("its name is past the limit of \(Limits.maxRuleNameBytes) bytes")
        }
        binding.use = .charge(
            Charge(
                kind: charges[0].kind, basis: charges[0].basis, name: name, petsOnly: petsOnly, adultsOnly: adultsOnly))
        bindings.removeAll { if case .charge = $0.use { $0.path == path } else { false } }
        bindings.append(binding)
    }
}

extension Binding {
    fileprivate mutating func readForm(_ member: Value) throws(ValueFault) {
        if member.key.spells("as") {
            for name in try member.strings() {
                units.insert(try pick(name, among: Unit.allCases.map { ($0.rawValue, $0) }))
            }
        } else if member.key.spells("currency") {
            currency = CurrencyMark(member.text.string)
            guard currency != nil else { throw ValueFault(member, "is not a currency") }
        } else {
            throw ValueFault("\(quoted(member.key.string)) means nothing here")
        }
    }
}

extension HideRule {
    fileprivate init(_ value: Value) throws(ValueFault) {
        if let values = value["unless"] {
            self = .unless(try values.strings())
        } else if let values = value["when"] {
            self = .when(try values.strings())
        } else {
            self = try pick(value.isContainer ? "" : value.text.string, among: Self.named.map { ($0.key, $0.value) })
        }
    }
}

private func pick<Choice>(_ name: String, among choices: [(String, Choice)]) throws(ValueFault) -> Choice {
    guard let found = choices.first(where: { FieldName.key($0.0) == FieldName.key(name) }) else {
        throw ValueFault("\(quoted(name)) is not one of \(listed(choices.map(\.0)))")
    }
    return found.1
}

extension Value {
    /// A list of texts, or one.
    fileprivate func strings() throws(ValueFault) -> [String] {
        try (kind == .array ? Array(children) : [self]).map { element throws(ValueFault) in try element.string() }
    }

    fileprivate func members() throws(ValueFault) -> Children {
        guard kind == .object else { throw ValueFault(self, "is not an object") }
        return children
    }
}
