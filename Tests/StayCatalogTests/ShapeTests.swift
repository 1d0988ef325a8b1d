import StayCatalog
import StayRules
import StaySources
import TestSupport
import Testing

/// One catalog in every shape and saved in every way must give the same listings.
@Suite struct ShapeTests {
    static let first =
        #"{"id":1,"title":"Café “Süd”, top","pricePerNight":1250.5,"guests":4,"amenities":["WiFi","Pool"],"latitude":52.37,"longitude":4.89}"#
    static let second =
        #"{"id":"b2","title":"Hut","pricePerNight":19.99,"guests":2,"amenities":[],"latitude":-33.5,"longitude":-70}"#
    static let array = "[\n\(first),\n\(second)\n]\n"
    static let lines = "\(first)\n\(second)\n"
    static let table = """
        id,title,pricePerNight,guests,amenities,latitude,longitude
        1,"Café “Süd”, top",1250.50,4,"WiFi, Pool",52.37,4.89
        b2,Hut,19.99,2,,-33.5,-70

        """

    static let expected: [Listing] = {
        var loft = Listing(id: 1, position: 1, pricePerNight: 125_050)
        loft.title = "Café “Süd”, top"
        loft[.guests] = 4
        loft.amenities = ["WiFi", "Pool"]
        loft.location = Location(latitude: 52_370_000, longitude: 4_890_000)
        var hut = Listing(id: "b2", position: 2, pricePerNight: 1999)
        hut.title = "Hut"
        hut[.guests] = 2
        hut.location = Location(latitude: -33_500_000, longitude: -70_000_000)
        return [loft, hut]
    }()

    @Test(arguments: [array, lines, table], Saving.allCases)
    func savedAgain(text: String, saving: Saving) throws {
        let loaded = try load(saving.bytes(of: text))
        #expect(loaded.listings == Self.expected)
        #expect(loaded.problems == [])
    }

    @Test(arguments: [
        #"{"listings":\#(array)}"#, #"{"count":2,"next":null,"results":\#(array)}"#, #"{"data":\#(array),"errors":[]}"#,
        #"{"@odata.context":"x","value":\#(array)}"#, #"{"data":{"stays":\#(array)}}"#, #"{"anything":\#(array)}"#,
        #"{"data":[{"price":1}],"listings":\#(array)}"#,
        #"{"records":[{"id":"rec1","createdTime":"x","fields":\#(first)},{"id":"rec2","fields":\#(second)}]}"#,
        #"{"hits":{"total":2,"hits":[{"_id":"x","_source":\#(first)},{"_id":"y","_source":\#(second)}]}}"#,
        "\(first.replacing(",\"", with: ",\n\""))\n\(second.replacing(",\"", with: ",\n\""))",
        """
        {"type":"FeatureCollection","features":[
          {"type":"Feature","id":1,"geometry":{"type":"Point","coordinates":[4.89,52.37,3]},
           "properties":{"name":"Café “Süd”, top","price":1250.5,"sleeps":4,"facilities":"WiFi,Pool"}},
          {"type":"Feature","geometry":{"type":"Point","coordinates":[-70,-33.5]},
           "properties":{"id":"b2","name":"Hut","price":19.990000000000002,"sleeps":2}}]}
        """,
        """
        {"_id":{"$numberLong":"1"},"name":"Café “Süd”, top","price":{"$numberDecimal":"1250.500"},\
        "accommodates":{"$numberInt":"4"},"amenities":["WiFi","Pool"],"lat":{"$numberDouble":"52.37"},"lng":4.89}
        {"_id":{"$oid":"b2"},"name":"Hut","price":{"$numberDouble":"19.99"},"maxGuests":2,"lat":-33.5,"lon":-70}
        """,
        """
        sep=;
        Our houses, summer 2027;;;;;;
        ;;;;;;
        ID;Name;Price per night;Max guests;Facilities;Lat;Lng
        1;Café “Süd”, top;1.250,50 €;4;WiFi|Pool;52,37;4,89
        ;;;;;;
        b2;Hut;19,99 €;2;;−33,5;-70
        Total;;1.270,49 €;6;;;
        """,
        """
        \tid\tname\tprice_per_night\taccommodates\tamenities\tlat\tlng
        0\t1.0\tCafé “Süd”, top\t$1,250.50\t4.0\t['WiFi', 'Pool']\t52.37\t4.89
        \tid\tname\tprice_per_night\taccommodates\tamenities\tlat\tlng
        1\t="b2"\t Hut \t$19.99\t2 guests\tN/A\t-33.5\t-70
        """,
    ])
    func shape(text: String) throws {
        let loaded = try load(text)
        #expect(loaded.listings == Self.expected)
        #expect(loaded.problems == [])
    }

    @Test func oneRecordAloneIsACatalog() throws {
        #expect(try load(#"{"id":1,"price":5,"calendar":[{"date":"2027-07-01","blocked":1}]}"#).prices == [500])
    }

    @Test func settingsMayFollowTheListings() throws {
        #expect(try load(#"{"listings":[{"price":1.2345}],"currency":"kwd"}"#).prices == [1235])
        let nested = try load(
            #"{"data":{"results":[{"price":5}],"currency":"JPY"},"meta":{"currency":"EUR"},"page":3}"#)
        #expect(nested.prices == [5])
    }

    /// Records, quotes, escapes and characters all fall across the reader's 64 KiB windows somewhere.
    @Test(arguments: [Saving.crlf, .utf16, .gzip])
    func largeFilesAreReadWhole(saving: Saving) throws {
        let titles = (1...300).map { String(repeating: "é\"😀,\\", count: $0 == 150 ? 20_000 : $0 % 90) + "x" }
        let rows = titles.map { "\"\($0.replacing("\"", with: "\"\""))\",5\n" }
        #expect(try load(saving.bytes(of: "title,price\n" + rows.joined())).listings.map(\.title) == titles)
        let records = titles.map {
            #"{"title":"\#($0.replacing("\\", with: "\\\\").replacing("\"", with: "\\\""))","price":5}"#
        }
        #expect(try load(saving.bytes(of: "[\(records.joined(separator: ",\n"))]")).listings.map(\.title) == titles)
    }

    @Test(arguments: [
        ("", "it is empty"), (" \n", "it is empty"), ("[]", "it has no listings"),
        (#"{"listings":[]}"#, "it has no listings"),
        ("id,price\n", "it has no listings"), ("[1,2]", "no usable listing"),
        (#"[{"price":0}]"#, "0 is not above zero"),
        ("<!doctype html>", "HTML"), ("```json\n[]\n```", "Markdown"),
        ("PK\u{3}\u{4}", "save it as CSV"), ("BEGIN:VCALENDAR", "--feeds"),
        (#"[{"price":5},"#, "cut off"), (#"[{"price":5},{"pri"#, "cut off"), (#"{"listings":[{"price":5}]"#, "cut off"),
        ("{\"price\":5}\n{\"price\":6}\n{\"pri", "line 3: the last line is cut off"),
        ("id,price,guests\n1,120,2\n2,12", "line 3: the last row is cut off"),
        ("title,price\n\"Loft,5\nHut,6\n", "line 2: a double quote is never closed"),
        ("[{\"price\":5},\n{\"price\":5,}]", "line 2: the record that starts here is not valid JSON"),
        (#"[{"price":5,"other":[01]}]"#, "not valid JSON"), (#"[{"price":5,"other":tru}]"#, "not valid JSON"),
        (#"[{"price":5}] x"#, "expected the end of the file"),
        (#"{"results":[{"price":1}],"data":[{"price":2}]}"#, #""listings": "results""#),
        ("price,nightly_rate\n1,2\n", #"{"fields": {"pricePerNight": "price"}}"#),
        ("price,price\n1,2\n", "two fields are named"),
        ("name,amount\na,2\n", #"{"pricePerNight": "amount"}"#),
    ])
    func refusal(text: String, cause: String) {
        expectRefusal(cause) { try load(text) }
    }

    @Test func aFaultFarIntoAFileIsFoundOnItsLine() {
        let records = (0..<2000).map {
            #"{"price":5,\#n"title":"\#(String(repeating: #"]\"\\"#, count: $0 % 9))"},\#n"#
        }
        expectRefusal("line 4001: the record") { try load("[" + records.joined() + #"{"price" 5}]"#) }
    }

    @Test func damagedBytesAreRefused() {
        let whole = gzipped(Array(Self.table.utf8))
        expectRefusal("cut off") { try load(Array(whole.dropLast(4))) }
        expectRefusal("damaged") { try load(whole.dropLast(8) + [0, 0, 0, 0] + whole.suffix(4)) }
        let cyrillic: [UInt8] = [0xCC, 0xEE, 0xF1, 0xEA, 0xE2, 0xE0]
        expectRefusal("save it as UTF-8") { try load(Array("price,title\n5,".utf8) + cyrillic) }
        expectRefusal("save it as UTF-8") { try load(Array("price,title\n5,Caf".utf8) + [0x8E]) }
        expectRefusal("No such file") { try CatalogReader(location: "/no/such/catalog") }
        expectRefusal("a folder") { try CatalogReader(location: "/") }
    }

    @Test func aBadLineOrAShiftedRowIsSkippedAlone() throws {
        let lines = try load("{\"price\":5\n{\"price\":6}\n{\"price\":7,\"title\":\"\\ud83d\"}\n{\"price\":8}\n")
        #expect(lines.prices == [600, 800])
        #expect(lines.report.problems.map(\.row) == [1, 3])
        let table = try load("title,price,guests,place\nA,1,250,4,\n\"Quiet\" loft,90,2,\nC,3\n")
        #expect(table.listings.map(\.title) == ["\"Quiet\" loft"])
        #expect(table.report.problems.map(\.line) == [2, 4])
    }

    @Test func aFileRewrittenWhileItIsReadIsRefused() throws {
        let folder = try Folder()
        let reader = try CatalogReader(location: folder.write("catalog", Self.lines.utf8))
        expectRefusal("changed while it was being read") {
            try reader.read { _ in try folder.write("catalog", Self.first.utf8) }
        }
    }
}
