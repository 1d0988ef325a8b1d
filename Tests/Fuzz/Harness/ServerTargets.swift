import Foundation
import StayCatalog
import StayFormats
import StayHandler
import StayIndex
import StayModel
import StaySearch
import StaySnapshots
import StaySupport

enum ServerTargets {

    /// The input is a request's path and query. No request may give a 500, or a body that is not JSON.
    static func query(_ input: [UInt8]) {
        let response = respond(to: input, from: sample)
        precondition(response.status < 500 || response.status == 503)
    }

    /// The input is a query string, which is only parsed. What is accepted must be accepted as the client writes it.
    static func parameters(_ input: [UInt8]) {
        guard let query = parse(input) else { return }
        precondition(parse(Array(query.queryString().utf8)) != nil, "what was read cannot be written")
    }

    /// The input is what a guest typed. Whatever is taken from it must be a search that ordinary parameters can ask for.
    static func interpret(_ input: [UInt8]) {
        let text = "q=" + String(decoding: input, as: UTF8.self).percentEncoded
        guard let query = parse(Array("\(text)&interpret=true".utf8)) else {
            return precondition(parse(Array(text.utf8)) == nil, "a guess was refused")
        }
        precondition(parse(Array(query.queryString().utf8))?.filter == query.filter)
    }

    /// A filter that is refused names a place in its text. One that is accepted is written in a form that reads back
    /// the same, and it and its negation share the catalog between them.
    static func filter(_ input: [UInt8]) {
        let text = String(decoding: input, as: UTF8.self)
        let expression: FilterExpression
        do {
            expression = try FilterExpression(parsing: text)
        } catch {
            return precondition((1...text.unicodeScalars.count + 1).contains(error.position))
        }
        precondition((try? FilterExpression(parsing: expression.description)) == expression)
        guard let kept = count(of: [expression]), let dropped = count(of: [expression.negated]) else { return }
        precondition(kept + dropped == listingCount)
    }

    /// The input is tried as a token, and as changes to a real token whose checksum is then mended.
    static func cursor(_ input: [UInt8]) {
        _ = parse(Array("cursor=".utf8) + input)
        let (search, original) = cursors[Int(input.first ?? 0) % cursors.count]
        var content = original
        let changes = input.dropFirst()
        content += repeatElement(0, count: max(0, changes.count - content.count))
        for (offset, change) in changes.enumerated() { content[offset] ^= change }
        let isChanged = content != original
        content += withBytes(of: Hashing.hash(content).littleEndian) { Array($0.prefix(cursorChecksumBytes)) }
        let token = Data(content).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_")
        let target = Array("\(search)&cursor=\(token.filter { $0 != "=" })".utf8)
        let status =
            parse(Array(target.drop { $0 != UInt8(ascii: "?") }.dropFirst())) == nil
            ? 400 : respond(to: target, from: sample).status
        precondition(status == 200 || (status == 400 && isChanged))
    }

    /// Whatever catalog the reader accepts must be indexed, saved and searched, unless a question holds its dates back.
    static func index(_ input: [UInt8]) {
        guard let snapshot = try? snapshot(of: input) else { return }
        SnapshotFormat.write(snapshot) { _ in }
        let rooms = "/api/listings?checkIn=2027-07-01&checkOut=2027-07-05&nights=3&occupancy=2&occupancy=1-5"
        for search in searches + [rooms, "/api/hotels", "/api/map", "/api/suggest?q=lo"] {
            let response = respond(to: Array(search.utf8), from: snapshot)
            let isAsked =
                search.contains("checkIn") && String(decoding: response.body, as: UTF8.self).contains("open question")
            precondition(response.status == 200 || response.status == 503 && isAsked)
        }
    }

    static let sample: Snapshot = {
        guard let file = try? InputFile(path: "Tests/Fuzz/Seeds/index/extremes.json"),
            let sample = try? snapshot(of: file)
        else { fatalError("Run the fuzzer from the top of the repository.") }
        return sample
    }()

    private static let searches = [
        "/api/listings?limit=1&facets=amenities,category,price&explain=true",
        "/api/listings?limit=1&sort=name,guestRating",
        "/api/listings?limit=1&checkIn=2027-07-01&checkOut=2027-07-09&sort=totalHighToLow,priceLowToHigh",
        "/api/listings?limit=1&checkIn=2027-06-28&checkOut=2027-07-20&nights=3&near=52,4&sort=distance",
    ]

    private static let cursorChecksumBytes = 6

    /// Each search with the bytes of the cursor to its second page.
    private static let cursors: [(search: String, content: [UInt8])] = searches.map { search in
        let body = Data(respond(to: Array(search.utf8), from: sample).body)
        let token = (try? JSONSerialization.jsonObject(with: body) as? [String: Any])?["nextCursor"] as? String ?? ""
        let padded =
            token.replacing("-", with: "+").replacing("_", with: "/") + repeatElement("=", count: -token.count & 3)
        guard let bytes = Data(base64Encoded: padded), !bytes.isEmpty else {
            fatalError("\(search) has no second page")
        }
        return (search, Array(bytes.dropLast(cursorChecksumBytes)))
    }

    private static let listingCount = count(of: [])

    /// Nil if the server refuses them.
    private static func count(of expressions: [FilterExpression]) -> Int? {
        var query = SearchQuery(pageSize: 1)
        query.filter.expressions = expressions
        let response = respond(to: Array("/api/listings?\(query.queryString())".utf8), from: sample)
        precondition(response.status == 200 || response.status == 400)
        return (try? JSONSerialization.jsonObject(with: Data(response.body)) as? [String: Any])?["totalCount"] as? Int
    }

    private static func parse(_ queryString: [UInt8]) -> SearchQuery? {
        let context = SearchContext(
            snapshot: sample, now: .time(1_800_000_000), deadline: Deadline(after: .seconds(30)))
        return try? QueryParser.parse(queryString[...], in: context).query
    }

    private static func snapshot(of catalog: some ByteStore) throws -> Snapshot {
        let reader = try CatalogReader(file: catalog, name: "input")
        let builder = SegmentBuilder(settings: reader.settings)
        _ = try reader.read(builder.add)
        return Snapshot(builder.finish())
    }

    private static func respond(to target: [UInt8], from snapshot: Snapshot) -> Response {
        let options = RouterOptions(deadline: .seconds(30), clock: { 1_800_000_000 })
        let response = Router(options: options) { snapshot }.respond(to: Request(rawTarget: target))
        precondition((try? response.body.withBytes(JSONParser().parse)) != nil, "the body is not JSON")
        return response
    }
}
