/// Reads the syntax of a filter. It knows no schema and no index, takes linear time, and stops at the first fault.
///
///     any   = all { "OR" all }
///     all   = term { "AND" term }
///     term  = { "NOT" } ( "(" any ")" | NAME test )
///     test  = SIGN VALUE | VALUE "TO" VALUE | [ "NOT" ] ( "EXISTS" | "IN" "[" [ VALUE { "," VALUE } ] "]" )
struct FilterParser {
    private typealias Node = FilterExpression.Node
    private typealias Operand = FilterExpression.Operand

    private var scanner: FilterScanner
    private var testCount = 0

    static func parse(_ text: String) throws(FilterError) -> FilterExpression.Node {
        var parser = FilterParser(scanner: try FilterScanner(text))
        let root = try parser.any(depth: 0)
        guard parser.scanner.token.kind == .end else { throw parser.expected("AND, OR or the end") }
        return root
    }

    private mutating func any(depth: Int) throws(FilterError) -> Node {
        var parts = [try all(depth: depth)]
        while try scanner.take("OR") { parts.append(try all(depth: depth)) }
        return parts.count == 1 ? parts[0] : .any(parts)
    }

    private mutating func all(depth: Int) throws(FilterError) -> Node {
        var parts = [try term(depth: depth)]
        while try scanner.take("AND") { parts.append(try term(depth: depth)) }
        return parts.count == 1 ? parts[0] : .all(parts)
    }

    private mutating func term(depth: Int) throws(FilterError) -> Node {
        var isNegated = false
        while try scanner.take("NOT") { isNegated.toggle() }
        let position = scanner.token.position
        let node = try scanner.take("(") ? try group(at: position, depth: depth + 1) : try test()
        return isNegated ? node.negated : node
    }

    private mutating func group(at position: Int, depth: Int) throws(FilterError) -> Node {
        guard depth <= SearchLimits.maxFilterDepth else {
            throw FilterError(.tooMany, at: position, "brackets may be nested \(SearchLimits.maxFilterDepth) deep")
        }
        let node = try any(depth: depth)
        guard try scanner.take(")") else { throw expected("AND, OR or the ) that closes position \(position)") }
        return node
    }

    private mutating func test() throws(FilterError) -> Node {
        let name = try operand("an attribute")
        testCount += 1
        guard testCount <= SearchLimits.maxFilterTests else {
            throw FilterError(.tooMany, at: name.position, "there may be \(SearchLimits.maxFilterTests) tests")
        }
        if try scanner.take("=") { return .test(attribute: name, .isAmong([try operand("a value")])) }
        if try scanner.take("!=") { return .not(.test(attribute: name, .isAmong([try operand("a value")]))) }
        if scanner.token.kind == .sign, let sign = FilterExpression.Comparison(rawValue: scanner.token.text) {
            try scanner.advance()
            return .test(attribute: name, .compares(sign, try operand("a value")))
        }
        if try scanner.take("NOT") {
            guard let test = try membership() else { throw expected("IN or EXISTS") }
            return .not(.test(attribute: name, test))
        }
        if let test = try membership() { return .test(attribute: name, test) }
        return .test(attribute: name, try range())
    }

    private mutating func membership() throws(FilterError) -> FilterExpression.Test? {
        if try scanner.take("EXISTS") { return .exists }
        guard try scanner.take("IN") else { return nil }
        guard try scanner.take("[") else { throw expected("a [ to start the list") }
        var values: [Operand] = []
        while try !scanner.take("]") {
            values.append(try operand("a value or ]"))
            guard try scanner.take(",") || scanner.isAt("]") else {
                throw expected("a comma or ]")
            }
        }
        return .isAmong(values)
    }

    private mutating func range() throws(FilterError) -> FilterExpression.Test {
        // Without a TO, the mistake is more likely a test that does not exist than half a range.
        let start = self
        if let low = scanner.token.operand {
            try scanner.advance()
            if try scanner.take("TO") { return .isBetween(low, try operand("a value")) }
        }
        throw start.expected("=, !=, <, <=, >, >=, IN, NOT IN, EXISTS, NOT EXISTS or LOW TO HIGH")
    }

    private mutating func operand(_ what: String) throws(FilterError) -> Operand {
        guard let operand = scanner.token.operand else { throw expected(what) }
        try scanner.advance()
        return operand
    }

    private func expected(_ what: String) -> FilterError {
        let token = scanner.token
        let capitals = token.text.uppercased()
        let isLowercaseKeyword = capitals != token.text && FilterScanner.keywords.contains(capitals)
        let found = token.kind == .end ? "the filter ends" : "found \(token.text.quotedBriefly)"
        let advice = isLowercaseKeyword ? "; write \(capitals) in capitals" : ""
        return FilterError(.malformed, at: token.position, "expected \(what), but \(found)\(advice)")
    }
}

extension String {
    /// For a message, which must never grow with the junk in its request.
    package var shortened: String {
        let scalars = unicodeScalars.prefix(64)
        return scalars.endIndex == endIndex ? self : String(scalars) + "…"
    }

    package var quotedBriefly: String { "\"\(shortened)\"" }
}
