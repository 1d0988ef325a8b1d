import StaySystem

/// The strings in JSON that `JSONWriter` wrote. Reading text back from it saves storing the text twice.
package struct StoredText: Sequence, IteratorProtocol {
    private static let quote = UInt8(ascii: "\"")
    private static let backslash = UInt8(ascii: "\\")

    private let json: Bytes
    private var position = 0

    package init(json: Bytes) {
        self.json = json
    }

    /// Those of a member's value, without its name.
    package init(member: Bytes) {
        json = member
        position = endOfPlainText(from: 1)
        while position < json.count, json[position] == Self.backslash { position = endOfPlainText(from: position &+ 2) }
        position &+= 1
    }

    package var first: String? {
        var strings = self
        return strings.next()
    }

    package mutating func next() -> String? { withNext(\.string) }

    /// Lends each string's UTF-8, which saves making it.
    package func forEachText(_ body: (Bytes) -> Void) {
        var strings = self
        while strings.withNext(body) != nil {}
    }

    @inline(__always)
    private mutating func withNext<Result>(_ body: (Bytes) -> Result) -> Result? {
        while position < json.count, json[position] != Self.quote { position &+= 1 }
        guard position < json.count else { return nil }
        let start = position &+ 1
        let end = endOfPlainText(from: start)
        guard end < json.count, json[end] == Self.quote else { return takeEscaped(from: start).withBytes(body) }
        position = end &+ 1
        return body(json.part(start..<end))
    }

    @inline(__always)
    private func endOfPlainText(from start: Int) -> Int { json.place(from: start) { $0.flags("\"") | $0.flags("\\") } }

    private mutating func takeEscaped(from start: Int) -> [UInt8] {
        var rest = json[start...]
        var text: [UInt8] = []
        while let byte = rest.popFirst(), byte != Self.quote {
            guard byte == Self.backslash, let marker = rest.popFirst() else {
                text.append(byte)
                continue
            }
            let isCode = marker == UInt8(ascii: "u")
            text.append(isCode ? UInt8(String(decoding: rest.prefix(4), as: UTF8.self), radix: 16) ?? 0 : marker)
            if isCode { rest = rest.dropFirst(4) }
        }
        position = rest.startIndex
        return text
    }
}
