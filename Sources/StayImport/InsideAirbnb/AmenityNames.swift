import StayFormats
import StaySupport

/// Reads an export's amenities, and adds the usual name of each common one, so that one filter finds them all.
final class AmenityNames {
    private let parser = JSONParser()
    /// A city has a few thousand labels, each met many times.
    private var known: [String: (label: [UInt8], usual: [String])] = [:]

    /// The host's names in order, then the usual ones that are not among them. Nil if the cell is not a list.
    func list(in cell: Bytes) -> [String]? {
        guard let written = names(in: cell)?.filter({ !$0.isEmpty && !$0.hasPrefix("translation missing") }) else {
            return nil
        }
        var seen: Set<[UInt8]> = []
        return (written + written.flatMap { facts(about: $0).usual }).filter {
            seen.insert(facts(about: $0).label).inserted
        }
    }

    private func facts(about name: String) -> (label: [UInt8], usual: [String]) {
        if let facts = known[name] { return facts }
        let facts = (Folding.label(name), UsualAmenity.names(for: name))
        known[name] = facts
        return facts
    }

    /// Exports hold a JSON array or, until 2020, PostgreSQL's `{a,"b c"}`.
    private func names(in cell: Bytes) -> [String]? {
        guard cell.first == UInt8(ascii: "{") else {
            guard let array = try? parser.parse(cell), array.kind == .array else { return nil }
            return array.children.filter { $0.kind == .string }.map(\.text.trimmed.string)
        }
        guard cell.last == UInt8(ascii: "}") else { return nil }
        var names = [[UInt8]()]
        var isQuoted = false
        var isEscaped = false
        for byte in cell.dropFirst().dropLast() {
            switch byte {
            case "\\" where !isEscaped:
                isEscaped = true
                continue
            case "\"" where !isEscaped: isQuoted.toggle()
            case "," where !isQuoted: names.append([])
            default: names[names.count - 1].append(byte)
            }
            isEscaped = false
        }
        return names.map { name in name.withBytes { $0.trimmed.string } }
    }
}
