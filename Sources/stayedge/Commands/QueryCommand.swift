import StayFormats
import StayHandler
import StayModel
import StayServer
import StaySystem

/// `stayedge query`.
enum QueryCommand: Command {
    static let query = Operand(
        "QUERY", required: false, help: "A query string, or a path or URL that has one. Quote it for the shell.")
    private static let json = Option("json", help: "Print the JSON body on a terminal too.")

    static let syntax = Syntax(
        name: "query",
        summary: "Run one search, with no web server.",
        discussion: "On a terminal the result is a table. Otherwise it is the body that the server would send.",
        operands: [query],
        options: [ServiceFlags.catalog] + CatalogFlags.all + [ServiceFlags.scope, json],
        examples: [
            "query --catalog listings.json 'maxPrice=200&minGuests=2&sort=priceLowToHigh'",
            "query --catalog listings.json '/api/dates?nights=3&occupancy=4-5,9&rooms=auto'",
        ],
        readsEnvironment: true
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        var options = try CatalogFlags.handlerOptions(arguments)
        options.scope = arguments[ServiceFlags.scope]
        options.isForOneRequest = true
        let handler = try Handler(catalogAt: arguments.value(ServiceFlags.catalog), options: options)
        if handler.skippedRows > 0 {
            Console.error.print(
                "\(Program.name): skipped \(handler.skippedRows) of the rows; '\(Program.name) check' says why.")
        }
        if handler.unbookableCount > 0 {
            Console.error.print(
                "\(Program.name): closed \(handler.unbookableCount) of the listings to all dates; '\(Program.name) check' says why."
            )
        }
        let response = handler.respond(to: Request(target: target(for: arguments[query])))

        let parser = JSONParser()
        defer { withExtendedLifetime(parser) {} }
        let body = { try response.body.withBytes { try parser.parse($0) } }
        let wantsTable = Console.output.isTerminal && !arguments.isSet(json)
        if wantsTable, response.status == 200, let table = try ResultTable(page: body()) {
            Console.output.print(table.text(width: Console.output.width ?? 120))
        } else if !wantsTable || response.status == 200 {
            if Console.output.isTerminal {
                Console.output.print(String(decoding: response.body, as: UTF8.self))
            } else {
                Console.output.write(response.body + [UInt8(ascii: "\n")])
            }
        }
        guard response.status != 200 else {
            if !handler.openQuestions.isEmpty { Console.error.print("\(Program.name): \(closure(in: handler))") }
            return .success
        }
        let problem = try body()
        let message = complaint(in: problem)
        if problem["errors"]?.children.contains(where: { $0.shown("code") == Problem.Code.openQuestion.rawValue })
            == true
        {
            let questions = handler.askedQuestions.isEmpty ? [closure(in: handler)] : handler.askedQuestions
            throw CommandFailure(([message] + questions).joined(separator: "\n"))
        }
        throw response.status == 400 ? UsageError(message) : CommandFailure(message)
    }

    static func target(for query: String) -> String {
        if query.hasPrefix("http://") || query.hasPrefix("https://") {
            let rest = query.drop { $0 != "/" }.dropFirst(2).drop { $0 != "/" && $0 != "?" }.prefix { $0 != "#" }
            return target(for: String(rest))
        }
        if query.hasPrefix("/"), query != "/", !query.hasPrefix("/?") { return query }
        // What stands before a "?" or holds a "/", with no "=" in it, is a path that lacks its first slash.
        let head = query.prefix { $0 != "?" }
        if head.first?.isLetter == true, !head.contains("="), head.contains("/") || head.endIndex < query.endIndex {
            return "/" + query
        }
        return "/api/listings?" + query.drop { $0 == "/" || $0 == "?" }
    }

    private static func closure(in handler: Handler) -> String {
        "open questions close listings to all dates: \(handler.openQuestions.joined(separator: ", ").shown); "
            + "run '\(Program.name) check' on the source to answer them."
    }

    private static func complaint(in problem: Value) -> String {
        let faults = problem["errors"]?.children.map { $0.shown("detail") } ?? []
        return faults.isEmpty ? problem.shown("detail") : faults.joined(separator: "\n\(Program.name): ")
    }
}
