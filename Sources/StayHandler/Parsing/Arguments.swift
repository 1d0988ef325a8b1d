import StayModel
import StaySearch
import StaySystem

/// A request's query parameters. Reading one notes its faults instead of stopping, so that a 400 can list them all.
struct Arguments {
    /// So that a response is never much larger for the junk in its request.
    private static let maxNamesReported = 50

    private var items: [(item: QueryItem, isRead: Bool)] = []
    /// A bit for each name that is given. Most parameters are absent, and this tells of most of those at once.
    private var given: UInt64 = 0
    private(set) var faults: [Problem.Fault] = []

    init(_ queryString: ArraySlice<UInt8>) {
        items.reserveCapacity(12)
        queryString.forEachPiece(between: "&") { pair in
            let item = QueryItem(pair)
            given |= Self.bit(of: item.name)
            items.append((item, false))
        }
        for (item, _) in items where item.value == nil && faults.count < Self.maxNamesReported {
            let name = item.name.shortened
            refuse(name, .malformed, "\(name) must be UTF-8 text, with each % followed by two hexadecimal digits.")
        }
    }

    /// The names that nothing has read, in order and each once.
    var ignored: [String] {
        var names: [String] = []
        for (item, isRead) in items where !isRead && names.count < Self.maxNamesReported {
            if case let name = item.name.shortened, !names.contains(name) { names.append(name) }
        }
        return names
    }

    /// The one value of a parameter; nil if it is absent, empty or refused.
    mutating func value<Value: Equatable>(_ name: String, as kind: @autoclosure () -> ValueKind<Value>) -> Value? {
        var first: Value?
        var areEqual = true
        for item in take(name) {
            guard let text = item.value?.trimmingSpaces, !text.isEmpty else { continue }
            guard let value = parse(text, of: name, as: kind()) else { return nil }
            if let first { areEqual = areEqual && value == first } else { first = value }
        }
        guard areEqual else {
            refuse(name, .repeated, "\(name) is given more than once, with different values.")
            return nil
        }
        return first
    }

    /// The distinct values of a list, in order; nil if the parameter is absent.
    mutating func list<Value: Hashable>(_ name: String, of kind: ValueKind<Value>, atMost limit: Int) -> [Value]? {
        let given = take(name)
        guard !given.isEmpty else { return nil }
        var values = [Value]()
        var seen = Set<Value>()
        for item in given {
            guard let whole = item.value else { continue }
            for text in item.isWhole ? [whole] : whole.commaSeparated where !text.isEmpty {
                guard let value = parse(text, of: name, as: kind) else { return [] }
                if seen.insert(value).inserted { values.append(value) }
                guard values.count <= limit else {
                    refuse(name, .tooMany, "\(name) takes at most \(limit) values.")
                    return []
                }
            }
        }
        return values
    }

    /// The distinct values of a parameter that is never split at commas, in order. Blank ones are left out.
    mutating func wholeValues(_ parameter: Parameter, atMost limit: Int) -> [String] {
        var values: [String] = []
        for case let text? in take(parameter.rawValue).map(\.value)
        where !text.trimmingSpaces.isEmpty && !values.contains(text) {
            guard values.count < limit else {
                refuse(parameter, .tooMany, "\(parameter.rawValue) may be given \(limit) times.")
                return []
            }
            values.append(text)
        }
        return values
    }

    /// Every value of a parameter whose repeats all count, in order. Blank ones are left out.
    mutating func repeatedValues<Value>(_ parameter: Parameter, of kind: ValueKind<Value>, atMost limit: Int) -> [Value]
    {
        let texts = take(parameter.rawValue).compactMap { $0.value?.trimmingSpaces }.filter { !$0.isEmpty }
        guard texts.count <= limit else {
            refuse(parameter, .tooMany, "\(parameter.rawValue) may be given \(limit) times.")
            return []
        }
        return texts.compactMap { parse($0, of: parameter.rawValue, as: kind) }
    }

    /// Whether any of these is given, and is not blank.
    func has(_ parameters: Parameter...) -> Bool {
        items.contains { item, _ in
            item.value?.trimmingSpaces.isEmpty != true && parameters.contains { $0.rawValue == item.name }
        }
    }

    /// Adds a value, as if the request had it. Whatever reads it checks it.
    mutating func add(_ name: String, _ value: String) {
        given |= Self.bit(of: name)
        items.append((QueryItem(name: name, value: value), true))
    }

    mutating func remove(_ parameter: Parameter) { items.removeAll { $0.item.name == parameter.rawValue } }

    /// Whether the parameter was already refused, so that what depends on it need not be.
    func hasRefused(_ name: String) -> Bool { faults.contains { $0.parameter == name } }

    mutating func refuse(_ name: String, _ code: Problem.Code, _ detail: @autoclosure () -> String) {
        if !hasRefused(name) { faults.append(Problem.Fault(parameter: name, code: code, detail: detail())) }
    }

    /// For a parameter that may have several faults, one in each of its values.
    mutating func add(_ fault: Problem.Fault) { faults.append(fault) }

    /// Throws if any was refused. It comes after every other parameter has been read.
    mutating func finish(in context: SearchContext) throws(Problem) {
        if value(.strict, as: .flag) == true {
            for name in ignored { refuse(name, .unknownParameter, "\(name) has no effect here.") }
        }
        guard faults.isEmpty else { throw .badRequest(faults) }
        context.notes.value.ignoredParameters = ignored
    }

    private mutating func take(_ name: String) -> [QueryItem] {
        guard given & Self.bit(of: name) != 0 else { return [] }
        var found: [QueryItem] = []
        for index in items.indices where items[index].item.name == name {
            items[index].isRead = true
            found.append(items[index].item)
        }
        return found
    }

    private static func bit(of name: String) -> UInt64 {
        1 &<< UInt64(name.utf8.count &* 5 &+ Int(name.utf8.first ?? 0))
    }

    private mutating func parse<Value>(_ text: String, of name: String, as kind: ValueKind<Value>) -> Value? {
        do {
            return try kind.parse(text)
        } catch {
            refuse(name, error.code, "\(name) must be \(kind.accepted()), not \(text.quotedBriefly).")
            return nil
        }
    }

}

extension Arguments {
    mutating func value<Value: Equatable>(_ parameter: Parameter, as kind: @autoclosure () -> ValueKind<Value>)
        -> Value?
    {
        value(parameter.rawValue, as: kind())
    }

    mutating func list<Value: Hashable>(_ parameter: Parameter, of kind: ValueKind<Value>, atMost limit: Int)
        -> [Value]?
    {
        list(parameter.rawValue, of: kind, atMost: limit)
    }

    mutating func refuse(_ parameter: Parameter, _ code: Problem.Code, _ detail: @autoclosure () -> String) {
        refuse(parameter.rawValue, code, detail())
    }
}
