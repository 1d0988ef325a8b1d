import Foundation
import StayHandler
import StayModel
import StayRules
import TestSupport
import Testing

/// Holds the document to the parser. Tests/System validates it, and checks the answers against it.
struct OpenAPITests {
    struct Operation {
        let path: String
        let parameters: [JSON]
    }

    let server: TestClient
    let operations: [Operation]

    init() throws {
        server = try TestClient(
            catalog: #"{"exchangeRates":{},"languages":["en"],"listings":[{"id":"a1","price":100}]}"#)
        let document = try server.get("/openapi.json")
        guard case .object(let paths) = document["paths"] else { throw CocoaError(.coderValueNotFound) }
        operations = paths.filter { $0.key.hasPrefix("/api/") }.map { path, item in
            let parameters = item["get"]["parameters"].elements.map { parameter in
                parameter["$ref"].text?.split(separator: "/").dropFirst().reduce(document) { $0[String($1)] }
                    ?? parameter
            }
            return Operation(
                path: path.replacing("{id}", with: "a1"), parameters: parameters.filter { $0["in"] == "query" })
        }
        try #require(operations.count == 10)
    }

    @Test func eachRouteReadsExactlyTheParametersThatItIsSaidTo() throws {
        let all = Set(operations.flatMap(\.parameters).compactMap { $0["name"].text })
        #expect(all.isSuperset(of: Parameter.allCases.map(\.name)))
        for operation in operations {
            // No parameter takes this many values, so only one that is never read gets by.
            let read = try all.filter { name in
                try !faults(operation, (0...SearchLimits.maxIDs).map { "\(name)=\($0)" }, in: name).isEmpty
            }
            #expect(read == Set(operation.parameters.compactMap { $0["name"].text }), "\(operation.path)")
        }
    }

    @Test func eachStatedBoundIsTheParsersOwn() throws {
        var checked = 0
        for operation in operations {
            for parameter in operation.parameters {
                let name = try #require(parameter["name"].text)
                for (inside, outside) in edges(of: parameter["schema"], named: name) {
                    let comment: Comment = "\(operation.path) \(name)=\(inside.prefix(40))"
                    #expect(try faults(operation, ["\(name)=\(inside)"], in: name).isEmpty, comment)
                    #expect(try !faults(operation, ["\(name)=\(outside)"], in: name).isEmpty, comment)
                    checked += 1
                }
            }
        }
        #expect(checked > 100)
    }

    /// As `edges(of:)`, also for the lists whose items have a form that JSON Schema cannot state.
    private func edges(of schema: JSON, named name: String) -> [(inside: String, outside: String)] {
        func bound(_ name: String) -> Int { schema[name].decimal.flatMap { Int($0.description) } ?? 0 }
        func filters(_ count: Int) -> String { (0..<count).map { "guests>\($0)" }.joined(separator: "&filter=") }
        func rooms(_ count: Int) -> String { repeatElement("1", count: count).joined(separator: "&\(name)=") }
        func ring(_ count: Int, at longitude: String = "1") -> String {
            Array(repeating: "\(longitude),2", count: count / 2).joined(separator: ",")
        }
        let most = bound("maxItems")
        return switch name {
        case "filter": [(filters(most), filters(most + 1))]
        case "language": edges(of: schema).map { ("de-" + $0.dropFirst(3), "de-" + $1.dropFirst(3)) }
        case "occupancy", "offer": [(rooms(most), rooms(most + 1))]
        case "polygon":
            [(ring(most), ring(most + 2)), (ring(bound("minItems")), ring(bound("minItems") - 2))]
                + edges(of: schema["items"]).map { (ring(6, at: $0), ring(6, at: $1)) }
        default: edges(of: schema)
        }
    }

    /// Pairs of values, just inside and just outside what a schema allows.
    private func edges(of schema: JSON) -> [(inside: String, outside: String)] {
        func list(_ count: Int) -> String { (0..<count).map(String.init).joined(separator: ",") }
        func whole(_ name: String) -> Int? { schema[name].decimal.flatMap { Int($0.description) } }
        var pairs: [(inside: String, outside: String)] = []
        if let least = whole("minimum") { pairs.append(("\(least)", "\(least - 1)")) }
        if let most = whole("maximum") { pairs.append(("\(most)", "\(most + 1)")) }
        if let most = whole("maxLength") {
            pairs.append((String(repeating: "a", count: most), String(repeating: "a", count: most + 1)))
        }
        pairs += schema["enum"].elements.compactMap(\.text).map { ($0, $0 + "x") }

        let places = schema["prefixItems"].elements
        for (index, place) in places.enumerated() {
            func tuple(_ value: String) -> String {
                places.indices.map { $0 == index ? value : "0" }.joined(separator: ",")
            }
            pairs += edges(of: place).map { (tuple($0), tuple($1)) }
        }
        guard places.isEmpty, schema["items"] != .absent else { return pairs }
        if let most = whole("maxItems"), schema["items"]["enum"] == .absent {
            pairs.append((list(most), list(most + 1)))
        }
        return pairs + edges(of: schema["items"])
    }

    /// The parser's faults with one parameter, but for those that are about its relation to others.
    private func faults(_ operation: Operation, _ items: [String], in name: String) throws -> [JSON] {
        try server.get("\(operation.path)?\(items.joined(separator: "&"))")["errors"].elements.filter {
            $0["parameter"].text == name && $0["code"] != "missing" && $0["code"] != "contradictory"
                && $0["code"] != "unknownParameter"
        }
    }
}
