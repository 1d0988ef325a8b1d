import StayFormats
import StayModel
import Testing

/// Stays in order, as `0701+4`, with the year in front unless it is 2027.
private func stays(_ feed: String, zone: String? = "Europe/Rome") throws -> String {
    try FeedTests.read(feed, zone: zone).stays.sorted { $0.checkIn < $1.checkIn }.map { stay in
        stay.checkIn.description.trimmingPrefix("2027").filter { $0 != "-" }
            + (stay.nights > 1 ? "+\(stay.nights)" : "")
    }.joined(separator: " ")
}

@Suite struct RepeatRuleTests {
    @Test(arguments: [
        ("20270705", "FREQ=WEEKLY;COUNT=3", "0705 0712 0719"),
        ("20270705", "freq=daily;interval=10;until=20270725;", "0705 0715 0725"),
        ("20270705", "FREQ=DAILY;COUNT=9;UNTIL=20270706T235959Z", "0705 0706"),
        ("20270705", "FREQ=DAILY;UNTIL=20270706T220000Z", "0705 0706 0707"),
        ("20270706", "FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=MO", "0706 0711 0720 0725"),
        ("20270706", "FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU", "0706 0718 0720 0801"),
        ("20270131", "FREQ=MONTHLY;COUNT=3", "0131 0331 0531"),
        ("20270131", "FREQ=DAILY;BYMONTHDAY=-1;COUNT=3", "0131 0228 0331"),
        ("20270730", "FREQ=MONTHLY;BYDAY=-1FR;COUNT=3", "0730 0827 0924"),
        ("20270730", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;UNTIL=20270929", "0730 0831"),
        ("20270707", "FREQ=WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=2;COUNT=2", "0707 0714"),
        ("20270813", "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13;COUNT=2", "0813 20281013"),
        ("20270110", "FREQ=MONTHLY;INTERVAL=2;BYMONTH=5,2,1;COUNT=3", "0110 0510 20280110"),
        ("20280229", "FREQ=YEARLY;COUNT=2", "20280229 20320229"),
        ("20271125", "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH;COUNT=2", "1125 20281123"),
        ("20271231", "FREQ=YEARLY;BYYEARDAY=-1,60;COUNT=3", "1231 20280229 20281231"),
        ("20270104", "FREQ=YEARLY;BYWEEKNO=1;BYDAY=MO;COUNT=4", "0104 20280103 20290101 20291231"),
        ("20270705", "FREQ=DAILY;INTERVAL=65537;UNTIL=20300101", "0705"),
        ("20270705", "FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30;UNTIL=20300101", "0705"),
        ("20270706", "FREQ=WEEKLY;BYDAY=FR;COUNT=2", "0706 0709 0716"),
        ("20270705T150000", "FREQ=HOURLY;INTERVAL=36;COUNT=3", "0705 0707 0708"),
    ])
    func aRuleBlocksItsDays(start: String, rule: String, expected: String) throws {
        #expect(try stays(FeedTests.calendar("DTSTART:\(start)\nRRULE:\(rule)")) == expected)
    }

    @Test(arguments: ["", ";COUNT=2000000000", ";UNTIL=20991231"])
    func nightsPastTheHorizonAreClosed(end: String) throws {
        let feed = try FeedTests.read(FeedTests.calendar("DTSTART:20270705\nRRULE:FREQ=YEARLY\(end)"))
        let horizon = try #require(CalendarDay("2038-01-01"))
        #expect(feed.stays.dropLast().map(\.checkIn.description) == (2027...2037).map { "\($0)-07-05" })
        #expect(feed.stays.last?.checkIn == horizon)
        #expect(feed.stays.last?.checkOut == CalendarDay.supported.upperBound.advanced(by: 1))
        #expect(feed.caveats == [.closed(from: horizon)])
    }

    @Test(arguments: [
        ("RRULE:FREQ=SECONDLY", "limit of 100000 dates"),
        ("RRULE:FREQ=MINUTELY;BYSETPOS=2", "limit of 100000 dates"),
        ("RRULE:COUNT=3", "no FREQ"), ("RRULE:FREQ=DAILY;ANN=1", "not in RFC 5545"),
        ("RRULE:FREQ=DAILY;COUNT=99999999999999999999", "COUNT"), ("RRULE:FREQ=DAILY;INTERVAL=0", "INTERVAL"),
        ("RRULE:FREQ=MONTHLY;BYDAY=6MO", "BYDAY"), ("RRULE:FREQ=YEARLY;RSCALE=HEBREW", "not in RFC 5545"),
        ("RDATE:Ann", "RDATE is not a date"), ("RRULE:FREQ=DAILY\nEXDATE:Ann", "EXDATE is not a date"),
        ("RRULE:FREQ=DAILY\nEXRULE:FREQ=WEEKLY", "EXRULE"),
    ])
    func aCostlyOrBadRuleIsRefusedWithoutQuotingIt(lines: String, cause: String) {
        let feed = FeedTests.calendar("DTSTART:20270705T150000\n\(lines)")
        let error = #expect(throws: FormatError.self) { try stays(feed) }
        #expect(error?.description.contains(cause) == true)
        #expect(error?.description.lowercased().contains("ann") == false)
    }
}

@Suite struct EditedInstanceTests {
    private static let weekends = "UID:a\nDTSTART:20270703\nDTEND:20270705\nRRULE:FREQ=WEEKLY;COUNT=4"
    private static let future = "RECURRENCE-ID;RANGE=THISANDFUTURE"

    @Test(arguments: [
        ("EXDATE;VALUE=DATE:20270703,20270717\nEXDATE:20270725", "0710+2 0724+2"),
        ("EXDATE:20270709T220000Z\nEXDATE;TZID=Asia/Tokyo:20270717T000000", "0703+2 0724+2"),
        ("RDATE:20270710,20270801\nEXDATE:20270703,20270717,20270724", "0710+2 0801+2"),
        (
            "RDATE;VALUE=PERIOD:20270801T130000Z/P3D,20270901T130000Z/20270906T090000Z\nEXDATE:20270703,20270710",
            "0717+2 0724+2 0801+3 0901+5"
        ),
    ])
    func datesAreAddedAndTakenAway(lines: String, expected: String) throws {
        #expect(try stays(FeedTests.calendar("\(Self.weekends)\n\(lines)")) == expected)
    }

    @Test(arguments: [
        (["RECURRENCE-ID:20270710\nSEQUENCE:3\nDTSTART:20270712\nDTEND:20270715"], "0703+2 0712+3 0717+2 0724+2"),
        (["RECURRENCE-ID:20270710\nSTATUS:CANCELLED"], "0703+2 0717+2 0724+2"),
        (
            [
                "RECURRENCE-ID:20270710\nSEQUENCE:2\nDTSTART:20270713",
                "RECURRENCE-ID:20270709T220000Z\nDTSTART:20270712",
            ],
            "0703+2 0713 0717+2 0724+2"
        ),
        (["\(future):20270710\nDTSTART:20270711\nDTEND:20270714"], "0703+2 0711+3 0718+3 0725+3"),
        (["\(future):20270717\nSTATUS:CANCELLED"], "0703+2 0710+2"),
        (
            ["\(future):20270710\nDTSTART:20270709", "RECURRENCE-ID:20270717\nDTSTART:20270720"],
            "0703+2 0709 0720 0723"
        ),
        (["\(future):20270717\nDTSTART:20270719", "\(future):20270703\nDTSTART:20270702"], "0702 0709 0719 0726"),
        (["RECURRENCE-ID:20270710\nDTSTART:20270712", "SEQUENCE:1\nSTATUS:CANCELLED"], ""),
    ])
    func anEditChangesOnlyItsInstances(edits: [String], expected: String) throws {
        let others = edits.map { "UID:a\n\($0)\nEND:VEVENT\nBEGIN:VEVENT\n" }.joined()
        #expect(try stays(FeedTests.calendar(others + Self.weekends)) == expected)
    }

    @Test func instancesWithoutTheirSeriesAllBlock() throws {
        let feed = FeedTests.calendar(
            "UID:a\nRECURRENCE-ID:20270703\nDTSTART:20270703",
            "UID:a\nRECURRENCE-ID:20270710\nSEQUENCE:1\nDTSTART:20270711")
        #expect(try stays(feed) == "0703 0711")
    }

    @Test func anEditBringsInstancesFromBeyondTheHorizon() throws {
        let feed = FeedTests.calendar(
            "UID:a\nDTSTART:20370601\nRRULE:FREQ=YEARLY;COUNT=3", "UID:a\n\(Self.future):20380601\nDTSTART:20350101")
        #expect(try stays(feed) == "20350101 20360101 20370601")
    }
}

@Suite struct FeedZoneTests {
    private static let outlookZone = """
        BEGIN:VTIMEZONE
        TZID:Eastern Standard Time
        BEGIN:STANDARD
        DTSTART:16010101T020000
        TZOFFSETFROM:-0400
        TZOFFSETTO:-0500
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
        END:STANDARD
        BEGIN:DAYLIGHT
        DTSTART:16010101T020000
        TZOFFSETFROM:-0500
        TZOFFSETTO:-0400
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
        END:DAYLIGHT
        END:VTIMEZONE
        END:VCALENDAR
        """

    // Rome's clocks change on 28 March and 31 October 2027.
    @Test(arguments: [
        ("20271022T000000\nDTEND;TZID=Europe/Rome:20271025T000000\nRRULE:FREQ=WEEKLY;COUNT=3", "1022+3 1029+3 1105+3"),
        ("20270326T000000\nDTEND:20270328T220000Z\nRRULE:FREQ=WEEKLY;COUNT=2", "0326+3 0402+3"),
        ("20271024T003000\nRRULE:FREQ=WEEKLY;UNTIL=20271106T233000Z", "1024 1031 1107"),
        ("20271024T003000\nRRULE:FREQ=WEEKLY;UNTIL=20271106T232959Z", "1024 1031"),
        ("20271025T150000\nRRULE:FREQ=WEEKLY;COUNT=3\nEXDATE:20271101T140000Z,20271108T130000Z", "1025 1108"),
        ("20271025T150000\nRRULE:FREQ=WEEKLY;COUNT=2\nEXDATE;VALUE=DATE:20271025", "1101"),
        ("20270326T233000\nDURATION:P2D", "0326+2"), ("20270326T233000\nDURATION:PT48H", "0326+3"),
    ])
    func aSeriesKeepsItsTimeOfDay(lines: String, expected: String) throws {
        #expect(try stays(FeedTests.calendar("DTSTART;TZID=Europe/Rome:\(lines)")) == expected)
    }

    /// 18:30 in New York is the next day in Rome, but for the two weeks when only New York has summer time.
    @Test(arguments: ["America/New_York", "\"Eastern Standard Time\"", "/mozilla.org/20050126_1/America/New_York"])
    func aSeriesInAnotherZoneFallsOnThePropertysDays(name: String) throws {
        let feed = FeedTests.calendar("DTSTART;TZID=\(name):20270308T183000\nRRULE:FREQ=WEEKLY;COUNT=4")
        #expect(try stays(feed.replacing("END:VCALENDAR", with: Self.outlookZone)) == "0309 0315 0322 0330")
    }

    @Test func anUnknownZoneIsLocalAndSaidToBe() throws {
        let feed = FeedTests.calendar("DTSTART;TZID=Nowhere:20270308T233000")
        #expect(try stays(feed) == "0308")
        #expect(try FeedTests.read(feed, zone: "Asia/Tokyo").caveats == [.unknownZone])
    }
}
