/// The tables that some SQL names, and the functions that it calls.
struct SQLWords {
    private enum Token: Equatable {
        case word(String, isQuoted: Bool)
        case mark(Character)

        var name: String? { if case .word(let name, _) = self { name } else { nil } }
        var keyword: String? { if case .word(let name, false) = self { name.lowercased() } else { nil } }
    }

    private static let endsTables: Set = ["select", "where", "group", "having", "order", "limit", "union", "window"]

    /// Those that are not in quotes, in lower case.
    let words: [String]
    /// With the names of common table expressions.
    private(set) var tables: [(schema: String?, name: String)] = []
    /// The server quotes a stored function's name in a view's definition, and no other's.
    private(set) var calls: [(name: String, isQuoted: Bool)] = []

    init(_ sql: String) {
        let tokens = Self.tokens(of: sql)
        words = tokens.compactMap(\.keyword)
        // For each open bracket, whether it has had a SELECT, and whether a comma there leads to a table.
        var levels = [(isSelect: false, isInTables: false)]
        var expectsTable = false
        for (place, token) in tokens.enumerated() {
            let next = tokens.dropFirst(place + 1).prefix(2)
            let isTable = expectsTable
            let level = levels.count - 1
            expectsTable = false
            switch (token, token.keyword) {
            case (.mark("("), _):
                levels.append((isTable, isTable))
                expectsTable = isTable
            case (.mark(")"), _): if level > 0 { levels.removeLast() }
            case (.mark(","), _): expectsTable = levels[level].isInTables
            case (_, "from"), (_, "join"), (_, "straight_join"):
                expectsTable = levels[level].isSelect
                levels[level].isInTables = expectsTable
            case (_, let keyword?) where Self.endsTables.contains(keyword): levels[level] = (true, false)
            case (.word(let name, _), _) where isTable:
                let inner = next.first == .mark(".") ? next.last?.name : nil
                tables.append((inner == nil ? nil : name, inner ?? name))
            case (.word(let name, let isQuoted), _) where next.first == .mark("("): calls.append((name, isQuoted))
            default: break
            }
        }
    }

    private static func tokens(of sql: String) -> [Token] {
        var (rest, tokens) = (sql[...], [Token]())
        while let first = rest.first {
            if first == "#" || rest.hasPrefix("-- ") {
                rest = rest.drop { !$0.isNewline }
            } else if rest.hasPrefix("/*") {
                rest = rest[(rest.firstRange(of: "*/")?.upperBound ?? rest.endIndex)...]
            } else if "`\"'".contains(first) {
                let text = quoted(in: &rest)
                tokens.append(first == "'" ? .mark(first) : .word(text, isQuoted: true))
            } else if case let word = rest.prefix(while: { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "$" }),
                !word.isEmpty
            {
                tokens.append(.word(String(word), isQuoted: false))
                rest = rest[word.endIndex...]
            } else if !rest.removeFirst().isWhitespace {
                tokens.append(.mark(first))
            }
        }
        return tokens
    }

    private static func quoted(in rest: inout Substring) -> String {
        let quote = rest.removeFirst()
        var text = ""
        while let character = rest.popFirst(), character != quote || rest.first == quote {
            let isEscape = character == quote || (character == "\\" && quote == "'")
            text.append(isEscape ? rest.popFirst() ?? character : character)
        }
        return text
    }
}
