import StayFormats
import StaySupport

/// Settings as JSON text. Amounts among them cannot be read until the currency is known.
struct RawSettings {
    enum Name: String, CaseIterable {
        case stayedgeFormat, currency, serviceFeePercent, taxes, ratingScale, timeZone, blurMeters, blurKey, ranking
        case publish, idsAsStrings

        init?(_ name: String) {
            let key = FieldName.key(name)
            guard let match = Self.allCases.first(where: { $0.rawValue.lowercased() == key }) else { return nil }
            self = match
        }
    }

    private var values: [Name: [UInt8]] = [:]

    init() {}

    /// - Parameter rows: A name and a value each. Rows that name no setting belong to someone else.
    init(rows: some RecordSource) throws {
        let parser = JSONParser()
        try rows.read(.all) { row in
            let cells = Array(try row.record.get().children)
            // People type EUR for "EUR".
            let parsed = cells[1].kind == .string ? try? parser.parse(cells[1].text) : nil
            try set(cells[0].text.string, to: (parsed ?? cells[1]).json)
        }
    }

    mutating func set(_ name: String, to json: [UInt8]) throws(FormatError) {
        guard let name = Name(name) else { return }
        if let earlier = values.updateValue(json, forKey: name), earlier != json {
            throw FormatError("the setting \(name) is given twice, with different values")
        }
    }

    func overridden(by other: RawSettings) -> RawSettings {
        var merged = self
        merged.values.merge(other.values) { $1 }
        return merged
    }

    /// Nil if the setting is absent or null.
    func read<Result>(_ name: Name, _ decode: (Value) throws(ValueFault) -> Result) throws(FormatError) -> Result? {
        guard let json = values[name] else { return nil }
        let parser = JSONParser()
        defer { withExtendedLifetime(parser) {} }
        do {
            let value = try json.withUnsafeBufferPointer(parser.parse)
            return value.kind == .null ? nil : try decode(value)
        } catch {
            throw FormatError("the setting \(name): \((error as? ValueFault)?.detail ?? "it is \(error)")")
        }
    }
}
