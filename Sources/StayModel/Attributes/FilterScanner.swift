/// Cuts the text of a filter into operands and signs, one ahead of the parser.
struct FilterScanner {
    struct Token {
        enum Kind {
            case bare, quoted, sign, end
        }

        let kind: Kind
        /// Without quotes and escapes.
        let text: String
        let position: Int

        var operand: FilterExpression.Operand? {
            kind == .bare || kind == .quoted ? FilterExpression.Operand(text: text, position: position) : nil
        }
    }

    static let keywords = ["AND", "OR", "NOT", "IN", "TO", "EXISTS"]

    private(set) var token = Token(kind: .end, text: "", position: 1)
    private var scalars: String.UnicodeScalarView.Iterator
    private var scalar: Unicode.Scalar?
    /// Of `scalar`.
    private var position = 1

    init(_ text: String) throws(FilterError) {
        scalars = text.unicodeScalars.makeIterator()
        scalar = scalars.next()
        try advance()
    }

    static func isBare(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_", ".": return true
        case ..<"\u{80}": return false
        default:
            let properties = scalar.properties
            return properties.isAlphabetic || properties.isGraphemeExtend || properties.numericType != nil
        }
    }

    /// Whether the token is this keyword or sign.
    func isAt(_ text: String) -> Bool { token.kind != .quoted && token.text == text }

    /// Moves on if `isAt(text)`.
    mutating func take(_ text: String) throws(FilterError) -> Bool {
        guard isAt(text) else { return false }
        try advance()
        return true
    }

    mutating func advance() throws(FilterError) {
        while let scalar, scalar == " " || (!Self.isBare(scalar) && scalar.properties.isWhitespace) { step() }
        let start = position
        var text = String.UnicodeScalarView()
        let kind: Token.Kind
        switch scalar {
        case nil: kind = .end
        case "\"", "'":
            text = try quotedText()
            kind = .quoted
        case let first? where Self.isBare(first):
            while let scalar, Self.isBare(scalar) {
                text.append(scalar)
                step()
            }
            kind = .bare
        case let first?:
            text.append(first)
            step()
            if first == "<" || first == ">" || first == "!", scalar == "=" {
                text.append("=")
                step()
            }
            kind = .sign
        }
        token = Token(kind: kind, text: String(text), position: start)
    }

    private mutating func quotedText() throws(FilterError) -> String.UnicodeScalarView {
        let quote = scalar
        let start = position
        var text = String.UnicodeScalarView()
        step()
        while scalar != quote {
            if scalar == "\\" { step() }
            guard let scalar else { throw FilterError(.malformed, at: start, "this quote is never closed") }
            text.append(scalar)
            step()
        }
        step()
        return text
    }

    private mutating func step() {
        scalar = scalars.next()
        position += 1
    }
}
