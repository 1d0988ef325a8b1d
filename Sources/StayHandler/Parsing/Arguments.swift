import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySystem

/// A request's query parameters, as its route reads them. Faults are noted instead of stopping it, so that a 400 can
/// list them all.
struct Arguments {
    /// So that a response is never much larger for the junk in its request.
    static let maxNamesReported = 50

    var query = SearchQuery()
    var presentation = Presentation()
    var currency: Currency?
    var facets: [FacetSubject] = []
    var page = 1
    var offset: Int?
    var cursor: String?
    var zoom: Int?
    var offers: [String] = []
    var expectedTotal: Amount?
    /// Of a stay or of a calendar.
    var firstDay, endDay: CalendarDay?
    var minGuests, guests, adults: Int?
    var interprets = false
    var isStrict = false
    private(set) var interpretation: Interpretation?

    let route: RouteKind
    let context: SearchContext
    private(set) var items: [QueryItem] = []
    /// Those that are given and that have an effect.
    private(set) var used: ParameterSet = []
    private(set) var faults: [Problem.Fault] = []

    init(_ queryString: ArraySlice<UInt8>, for route: RouteKind, in context: SearchContext) {
        self.route = route
        self.context = context
        items.reserveCapacity(12)
        queryString.forEachPiece(between: "&") { pair in
            let item = QueryItem(pair)
            if let parameter = item.parameter { used.formUnion(ParameterSet(parameter)) }
            items.append(item)
        }
        for item in items where item.value == nil && faults.count < Self.maxNamesReported {
            let name = item.parameter?.name ?? item.name.shortened
            refuse(name, .malformed, "\(name) must be UTF-8 text, with each % followed by two hexadecimal digits.")
        }
        used.formIntersection(route.entry.parameters)
        if !context.snapshot.hasLanguages { ignore(.language) }
        for parameter in used.members { read(parameter) }
        if interprets, !hasRefused(.q) { interpret() }
        relate()
    }

    var settings: CatalogSettings { context.snapshot.settings }

    /// The names that had no effect, as they were written, in order and each once.
    var ignored: [String] {
        var names: [String] = []
        for item in items where item.parameter.map(used.has) != true && names.count < Self.maxNamesReported {
            if case let name = item.name.shortened, !names.contains(name) { names.append(name) }
        }
        return names
    }

    /// Throws if any was refused. It comes after the route's own checks.
    mutating func finish() throws(Problem) {
        let ignored = ignored
        if !ignored.isEmpty { refuseMistakenNames() }
        for name in ignored where isStrict { refuse(name, .unknownParameter, "\(name) has no effect here.") }
        guard faults.isEmpty else { throw .badRequest(faults) }
        context.notes.value.ignoredParameters = ignored
    }

    /// Whether any of these is given, and is not blank.
    func has(_ parameters: Parameter...) -> Bool {
        parameters.contains { parameter in
            used.has(parameter) && items.contains { $0.parameter == parameter && !$0.isBlank }
        }
    }

    mutating func ignore(_ parameter: Parameter) { used.subtract(ParameterSet(parameter)) }

    private mutating func read(_ parameter: Parameter) { route.definition(of: parameter).read(&self, parameter) }

    /// Replaces the phrases of `q` by the parameters that they stand for, as if the request had those.
    private mutating func interpret() {
        let found = Interpreter(settings: settings, today: context.today, given: self).interpretation(of: query.text)
        interpretation = found
        query.text = found.q
        for parameter in Parameter.allCases {
            // A map has no order, and that of `/api/hotels` is its own.
            guard let value = found.parameters[parameter.name], parameter != .sort || route == .listings else {
                continue
            }
            items.append(QueryItem(parameter, value: value))
            used.formUnion(ParameterSet(parameter))
            read(parameter)
        }
    }

    // MARK: Faults

    /// So that what depends on a refused parameter need not be refused too.
    func hasRefused(_ parameter: Parameter) -> Bool { faults.contains { $0.parameter == parameter.name } }

    mutating func refuse(_ parameter: Parameter, _ code: Problem.Code, _ detail: @autoclosure () -> String) {
        refuse(parameter.name, code, detail())
    }

    mutating func refuse(_ name: String, _ code: Problem.Code, _ detail: @autoclosure () -> String) {
        guard !faults.contains(where: { $0.parameter == name }) else { return }
        faults.append(Problem.Fault(parameter: name, code: code, detail: detail()))
    }

    /// For a parameter that may have several faults, one in each of its values.
    mutating func add(_ fault: Problem.Fault) {
        if !faults.contains(fault) { faults.append(fault) }
    }
}
