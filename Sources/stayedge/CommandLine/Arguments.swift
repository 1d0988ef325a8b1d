import Glibc
import StaySources
import StaySupport

/// A command line that has been checked against a command's syntax.
struct Arguments {
    private var operands: [Operand: String] = [:]
    private var values: [Option: [String]] = [:]
    /// Options whose value came from a variable, so that a complaint can name it.
    private var inherited: Set<Option> = []

    init(_ words: [String], syntax: Syntax) throws(UsageError) {
        var rest = words[...]
        var positional: [String] = []
        while let word = rest.popFirst() {
            if word == "--" {
                positional += rest
                break
            } else if word.hasPrefix("-"), word != "-" {
                try readOption(word, from: &rest, among: syntax.options)
            } else {
                positional.append(word)
            }
        }
        try assign(positional, to: syntax.operands)
        for option in syntax.options {
            if syntax.readsVariable(of: option), values[option] == nil, let value = environmentValue(option.variable) {
                values[option] = [value]
                inherited.insert(option)
            }
        }
        try refuseMistypedVariables(of: syntax.options.filter { syntax.readsVariable(of: $0) && values[$0] == nil })
        for option in syntax.options { try validate(option, in: syntax) }
    }

    /// The operand, or the empty string for an optional one that was left out.
    subscript(operand: Operand) -> String { operands[operand] ?? "" }

    /// The option's last value, else its default.
    subscript(option: Option) -> String? { values[option]?.last ?? option.defaultValue }

    /// The value of an option that is required or has a default.
    func value(_ option: Option) throws(UsageError) -> String {
        guard let value = self[option] else { throw UsageError("\(option.synopsis) is required.") }
        return value
    }

    /// Every value of an option that may be repeated or hold a list.
    func list(_ option: Option, separator: Character = ",") -> [String] {
        (values[option] ?? option.defaultValue.map { [$0] } ?? [])
            .flatMap { $0.split(separator: separator) }
            .map { $0.split(separator: " ").joined(separator: " ") }
            .filter { !$0.isEmpty }
    }

    /// Whether a switch is on.
    func isSet(_ option: Option) -> Bool { self[option].flatMap(Self.truth) ?? false }

    /// The whole number given for an option that is required or has a default. `1_000` and `1,000` are accepted.
    func integer(_ option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int {
        let groups = try value(option).split(omittingEmptySubsequences: false) { $0 == "_" || $0 == "," }
        guard groups.dropFirst().allSatisfy({ $0.count == 3 }), let number = Int(groups.joined()),
            range.contains(number)
        else { throw invalid(option, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") }
        return number
    }

    /// The complaint about a value that cannot be used.
    func invalid(_ option: Option, expected: String) -> UsageError {
        let source = inherited.contains(option) ? option.variable : option.flag
        return UsageError("\(source) takes \(expected), not '\(Location.masking(self[option] ?? ""))'.")
    }

    private mutating func readOption(
        _ word: String, from rest: inout ArraySlice<String>, among options: [Option]
    ) throws(UsageError) {
        let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        guard let option = options.first(where: { $0.flag == parts[0] }) else {
            let hint = Spelling.hint(for: parts[0], among: options.map(\.flag) + ["--help"])
            throw UsageError("there is no option '\(parts[0])'.\(hint)")
        }
        var value = parts.count > 1 ? parts[1] : nil
        if value == nil, option.valueName != nil, rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
        if option.valueName != nil, value?.isEmpty ?? true {
            throw UsageError("\(option.flag) needs a value: \(option.synopsis).")
        }
        values[option, default: []].append(value ?? "true")
    }

    private mutating func assign(_ words: [String], to declared: [Operand]) throws(UsageError) {
        for (operand, word) in zip(declared, words) {
            guard operand.choices.isEmpty || operand.choices.contains(word) else {
                throw UsageError("\(operand.name) must be \(operand.choices.joined(separator: " or ")), not '\(word)'.")
            }
            operands[operand] = word
        }
        if words.count > declared.count {
            throw UsageError("unexpected argument '\(Location.masking(words[declared.count]))'.")
        }
        for absent in declared.dropFirst(words.count) {
            operands[absent] = absent.variable.flatMap(environmentValue)
            if absent.isRequired, operands[absent] == nil {
                throw UsageError("\(absent.name) is missing. \(absent.help)")
            }
        }
    }

    /// A scope or feeds that are lost to a slip would show what they were meant to hide.
    private func refuseMistypedVariables(of unset: [Option]) throws(UsageError) {
        let prefix = "STAYEDGE_"
        // Kubernetes sets variables with these words for each service, and one may be named stayedge.
        let own = environmentNames().filter {
            $0.uppercased().hasPrefix(prefix) && !$0.split(separator: "_").contains { $0 == "PORT" || $0 == "SERVICE" }
        }
        guard !own.isEmpty else { return }
        let known = Set(Program.commands.flatMap { $0.syntax.options.map(\.variable) })
        for name in own where !known.contains(name) && environmentValue(name) != nil {
            guard let near = Spelling.nearest(to: String(name.dropFirst(prefix.count)), among: unset.map(\.name)),
                near.edits <= (near.name.count > 5 ? 2 : 1), let meant = unset.first(where: { $0.name == near.name })
            else { continue }
            throw UsageError("there is no variable \(name). Did you mean \(meant.variable)?")
        }
    }

    private func validate(_ option: Option, in syntax: Syntax) throws(UsageError) {
        guard let value = self[option] else {
            guard option.isRequired else { return }
            let alternative = syntax.readsVariable(of: option) ? " (or \(option.variable))" : ""
            throw UsageError("\(option.synopsis)\(alternative) is required.")
        }
        if option.valueName == nil, Self.truth(value) == nil { throw invalid(option, expected: "true or false") }
        if !option.choices.isEmpty, !option.choices.contains(value) {
            throw invalid(option, expected: option.choices.joined(separator: " or "))
        }
    }

    private static func truth(_ word: String) -> Bool? {
        switch word.lowercased() {
        case "1", "true", "yes", "on": true
        case "0", "false", "no", "off": false
        default: nil
        }
    }
}
