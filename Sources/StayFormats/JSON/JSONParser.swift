import StayCSimdJSON
import StaySystem

/// Why some text is not JSON.
package struct JSONFault: Error, CustomStringConvertible {
    let kind: CSimdJSONFault

    /// Whether the text is past a limit, rather than wrong.
    package var isPastLimit: Bool { kind == .nesting || kind == .memory }

    /// Whether only the inside of a string is wrong, as when a program cut an emoji in half.
    package var isInsideString: Bool { kind == .escape }

    package var description: String {
        switch kind {
        case .punctuation: "not valid JSON: a comma, colon, bracket or double quote is missing or out of place"
        case .bareWord: "not valid JSON: a value is missing, or is text without double quotes"
        case .escape: "not valid JSON: a string has a bad \\ escape"
        case .controlCharacter: "not valid JSON: a string holds a line break or tab, or is not closed"
        case .encoding: "not valid JSON: it is not UTF-8"
        case .nesting: "the nesting is past the limit of \(FormatLimits.nesting) levels"
        case .memory: "there is not enough memory to read it"
        }
    }
}

/// Parses one JSON value at a time with simdjson, validating all of it and keeping numbers as they were written.
/// MongoDB's extended JSON, such as `{"$numberDecimal": "80.00"}`, is read as the plain value that it stands for.
package final class JSONParser {
    private let parser = csimdjson_create()
    private var copy = UnsafeMutableBufferPointer<UInt8>(start: nil, count: 0)

    package init() {}

    deinit {
        csimdjson_destroy(parser)
        copy.deallocate()
    }

    /// Parses a copy of `text`. The value lasts until this parser is used again or released.
    package func parse(_ text: Bytes) throws(JSONFault) -> Value {
        // Brackets around the text let a lone string or number take the same path as an array or an object.
        let length = text.count + 2
        if copy.count < length + Int(CSIMDJSON_PADDING) {
            copy.deallocate()
            copy = .allocate(capacity: 2 * length + Int(CSIMDJSON_PADDING))
            copy.initialize(repeating: 0)
        }
        copy[0] = UInt8(ascii: "[")
        _ = copy[1...].update(fromContentsOf: text.unsafeBuffer)
        copy[length - 1] = UInt8(ascii: "]")
        var values = try parse(
            padded: Bytes(unsafeStart: copy.baseAddress, count: length), nesting: FormatLimits.nesting + 1
        ).children
        guard let value = values.next(), values.next() == nil else { throw JSONFault(kind: .punctuation) }
        return value
    }

    package static func isNumber(_ text: Bytes) -> Bool {
        text.unsafeBuffer.baseAddress.map { csimdjson_is_number($0, text.count) } ?? false
    }

    private func parse(padded text: Bytes, nesting: Int) throws(JSONFault) -> Value {
        var fault = CSimdJSONFault.punctuation
        let parsed = text.unsafeBuffer.baseAddress.flatMap {
            csimdjson_parse(parser, $0, text.count, Int32(nesting), &fault)
        }
        guard let nodes = parsed else { throw JSONFault(kind: fault) }
        guard text.place(of: "$") < text.count else { return Value(nodes) }
        // Inner values first, because {"$date": {"$numberLong": "…"}} is wrapped twice.
        var node = nodes + Int(nodes.pointee.extent) - 1
        while node > nodes {
            if node.pointee.kind == .object, node.pointee.extent > 1 { Self.unwrapExtended(node) }
            node -= 1
        }
        return Value(nodes)
    }

    private static func unwrapExtended(_ node: UnsafeMutablePointer<CSimdJSONNode>) {
        let inner = Value(node + 1)
        guard inner.key.first == UInt8(ascii: "$"), node.pointee.extent == node[1].extent + 1, !inner.isContainer
        else { return }
        switch inner.key.string {
        case "$oid", "$date", "$uuid", "$symbol":
            node.pointee.kind = inner.kind
        case "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal":
            node.pointee.kind = isNumber(inner.text) ? .number : inner.kind
        default:
            return
        }
        node.pointee.text = node[1].text
        node.pointee.textLength = node[1].textLength
    }
}

extension Bytes {
    /// Checked at SIMD speed.
    var isUTF8: Bool { unsafeBuffer.baseAddress.map { csimdjson_is_utf8($0, count) } ?? true }
}
