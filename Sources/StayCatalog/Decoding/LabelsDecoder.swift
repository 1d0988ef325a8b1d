import StayFormats
import StaySupport

/// Reads amenities, or other labels, from a list, from an object of flags, or from text: JSON, `a, b`, `{a,"b c"}` or `['a', 'b']`.
final class LabelsDecoder {
    private let parser = JSONParser()
    /// The same few come up in every row, so they share their storage.
    private let known = ByteTable<String>()

    func labels(_ value: Value) throws(ValueFault) -> [String] {
        var names: [String] = []
        switch value.kind {
        case .array:
            names.reserveCapacity(min(value.children.count { _ in true }, CatalogLimits.amenities))
            for element in value.children where element.kind != .null { try add(element, to: &names) }
        case .object:
            for member in value.children where !member.isAbsent {
                if try member.flag() { try add(member.key, to: &names) }
            }
        case .string: try add(listedIn: value, to: &names)
        default: throw ValueFault(value, "is not a list of labels")
        }
        return names
    }

    /// Adds `name` unless the list already has it in some spelling.
    static func include(_ name: String, in amenities: inout [String]) {
        let label = Folding.label(name)
        if !amenities.contains(where: { Folding.label($0) == label }) { amenities.append(name) }
    }

    /// Adds one amenity: a string, or an object with a name.
    func add(_ element: Value, to names: inout [String]) throws(ValueFault) {
        let name = element.kind == .object ? element["name"] ?? element["title"] ?? element["label"] : element
        guard let name, name.kind == .string || name.kind == .number else {
            throw ValueFault(element, "is not a label")
        }
        if element["available"]?.truth != false { try add(name.text, to: &names) }
    }

    private func add(_ name: Bytes, to names: inout [String]) throws(ValueFault) {
        guard names.count < CatalogLimits.amenities, name.count <= CatalogLimits.fieldBytes else {
            throw ValueFault(
                "it is past the limit of \(CatalogLimits.amenities) amenities or \(CatalogLimits.fieldBytes >> 20) MiB")
        }
        if let label = known[name] { return names.append(label) }
        names.append(name.string)
        if known.count < 1 << 14, name.count < 256 { known.insert(names[names.count - 1], for: name) }
    }

    private func add(listedIn value: Value, to names: inout [String]) throws(ValueFault) {
        var text = value.text.trimmed
        let isBracketed = text.first == UInt8(ascii: "[") || text.first == UInt8(ascii: "{")
        if isBracketed {
            if let parsed = try? parser.parse(text) {
                names = try labels(parsed)
                return
            }
            guard text.count > 1, text[text.count - 1] == text[0] + 2 else {
                throw ValueFault(value, "is a list that is not closed")
            }
            text = text.part(1..<text.count - 1)
        }
        let separator = ",;|\n".utf8.first(where: text.contains) ?? UInt8(ascii: ",")
        while !text.isEmpty {
            var name: [UInt8] = []
            var end = 0
            if text[0] == UInt8(ascii: "\"") || (isBracketed && text[0] == UInt8(ascii: "'")) {
                end = Self.unquote(text, into: &name)
            }
            let next = text[end...].firstIndex(of: separator) ?? text.count
            name += text[end..<next]
            try name.withBytes { bytes throws(ValueFault) in
                if !bytes.trimmed.isEmpty { try add(bytes.trimmed, to: &names) }
            }
            text = text.part(min(next + 1, text.count)..<text.count).trimmed
        }
    }

    /// Copies the quoted start of `text` and returns where it ends.
    private static func unquote(_ text: Bytes, into name: inout [UInt8]) -> Int {
        var offset = 1
        while offset < text.count, text[offset] != text[0] {
            if text[offset] == UInt8(ascii: "\\"), offset + 1 < text.count { offset += 1 }
            name.append(text[offset])
            offset += 1
        }
        return min(offset + 1, text.count)
    }
}
