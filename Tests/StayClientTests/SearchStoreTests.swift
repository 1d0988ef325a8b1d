import Observation
import StayClient
import Testing

private let rome = SearchQuery(text: "rome")
private let oslo = SearchQuery(text: "oslo")

@MainActor
@Suite(.timeLimit(.minutes(10)))
struct SearchStoreTests {
    let rig = StoreRig()
    var store: SearchStore<Row> { rig.store }

    @Test func theSameQueryAppendsAndAnotherStartsAgain() async {
        await rig.loadFirstPage(of: rome)
        let second = await rig.run(answering: .page([3, 4], of: 4)) { await $0.load(rome) }
        #expect(second == "q=rome&cursor=after2")
        #expect(rig.ids == [1, 2, 3, 4])

        let other = await rig.run(answering: .page([1], of: 1)) { await $0.load(oslo) }
        #expect(other == "q=oslo")
        #expect(rig.ids == [1])
        #expect(store.totalCount == 1)
    }

    @Test func aLastPageThatIsExactlyFullCostsNoFurtherRequest() async {
        await rig.run(answering: .page([1, 2], of: 2)) { await $0.load(rome) }
        await store.load(rome)
        await store.loadMore()
        #expect(!store.hasNextPage)
        #expect(rig.transport.requestCount == 1)
    }

    @Test func showingTheSameQueryAgainLoadsNothing() async {
        await rig.loadFirstPage(of: rome)
        await store.show(rome)
        #expect(rig.transport.requestCount == 1)
    }

    @Test func facetsAreAskedForOnceAndKept() async {
        let query = SearchQuery(facets: [.category])
        let facets = #""facets": {"category": [{"value": "Loft", "count": 4}]},"#
        await rig.run(answering: .page([1, 2], of: 4, next: "after2", extra: facets)) { await $0.load(query) }
        #expect(await rig.run(answering: .page([3, 4], of: 4)) { await $0.loadMore() } == "cursor=after2")
        #expect(store.facets?.category?.map(\.value) == ["Loft"])
    }

    @Test func aListingThatComesAgainIsShownOnce() async {
        await rig.loadFirstPage(of: rome)
        await rig.run(answering: .page([2, 3], of: 3)) { await $0.loadMore() }
        #expect(rig.ids == [1, 2, 3])
    }

    @Test func refreshingKeepsTheRowsUntilTheNewOnesArrive() async {
        await rig.loadFirstPage(of: rome)
        let refresh = await rig.start { await $0.refresh() }
        #expect(store.isLoading && rig.ids == [1, 2])
        await rig.transport.next().answer(.page([2], of: 1))
        await refresh.value
        #expect(!store.isLoading && rig.ids == [2])
    }

    @Test func aViewIsToldWhenTheCountChanges() async {
        let changes = Mailbox<Int>()
        withObservationTracking {
            _ = store.totalCount
        } onChange: {
            changes.post(1)
        }
        await rig.loadFirstPage(of: rome)
        changes.post(0)
        #expect(await changes.take() == 1)
    }

    // MARK: Failures

    @Test func aFailedPageKeepsTheRowsAndCanBeRetried() async {
        await rig.loadFirstPage(of: rome)
        await rig.run(answering: nil) { await $0.loadMore() }
        #expect(store.error?.isTransient == true)
        #expect(rig.ids == [1, 2] && store.hasNextPage && !store.isLoading)

        #expect(await rig.run(answering: .page([3, 4], of: 4)) { await $0.retry() } == "q=rome&cursor=after2")
        #expect(rig.ids == [1, 2, 3, 4] && store.error == nil)
    }

    @Test func aQueryIsRememberedOnlyAfterSuccess() async {
        await rig.loadFirstPage(of: rome)
        await rig.run(answering: nil) { await $0.load(oslo) }
        #expect(store.query == rome && store.requestedQuery == oslo && rig.ids == [1, 2])

        #expect(await rig.run(answering: .page([9], of: 1)) { await $0.load(oslo) } == "q=oslo")
        #expect(store.query == oslo && rig.ids == [9])
    }

    @Test func scrollingDoesNotHideThatANewQueryFailed() async {
        await rig.loadFirstPage(of: rome)
        await rig.run(answering: nil) { await $0.load(oslo) }
        await store.loadMore()
        #expect(store.error != nil && rig.transport.requestCount == 2)
    }

    @Test func aRefusedCursorIsRetriedFromTheStart() async {
        await rig.loadFirstPage(of: rome)
        await rig.run(answering: .refusal(of: "cursor", code: "invalidCursor")) { await $0.loadMore() }
        #expect(await rig.run(answering: .page([5], of: 1)) { await $0.retry() } == "q=rome")
        #expect(rig.ids == [5])
    }

    // MARK: Races

    @Test(arguments: [true, false], [true, false])
    func aChangedQueryCancelsTheOldRequestAndDropsItsOutcome(oldEndsFirst: Bool, oldFails: Bool) async {
        let oldCall = await rig.start { await $0.load(rome) }
        let old = await rig.transport.next()
        let newCall = await rig.start { await $0.load(oslo) }
        let new = await rig.transport.next()
        #expect(old.isCancelled && !new.isCancelled)

        func endOld() async {
            if oldFails { old.fail() } else { old.answer(.page([1, 2], of: 4, next: "after2")) }
            await oldCall.value
        }
        if oldEndsFirst {
            await endOld()
            #expect(store.isLoading && rig.ids.isEmpty && store.query == nil)
        }
        new.answer(.page([9], of: 1))
        await newCall.value
        if !oldEndsFirst { await endOld() }
        #expect(rig.ids == [9] && store.query == oslo && store.error == nil && !store.hasNextPage)
    }

    @Test func aLatePageIsNotAppendedToAnotherQuerysRows() async {
        await rig.loadFirstPage(of: rome)
        let more = await rig.start { await $0.loadMore() }
        let late = await rig.transport.next()
        await rig.run(answering: .page([9], of: 1)) { await $0.load(oslo) }
        late.answer(.page([3, 4], of: 4))
        await more.value
        #expect(rig.ids == [9] && store.totalCount == 1)
    }

    @Test func aLatePageIsNotAppendedAfterARefresh() async {
        await rig.loadFirstPage(of: rome)
        let more = await rig.start { await $0.loadMore() }
        let late = await rig.transport.next()
        await rig.run(answering: .page([7, 8], of: 4, next: "after8")) { await $0.refresh() }
        late.answer(.page([3, 4], of: 4))
        await more.value
        #expect(rig.ids == [7, 8] && store.hasNextPage)
    }

    @Test func twoCallsForMoreLoadOnePage() async {
        await rig.loadFirstPage(of: rome)
        let calls = [await rig.start { await $0.loadMore() }, await rig.start { await $0.load(rome) }]
        await rig.transport.next().answer(.page([3, 4], of: 6, next: "after4"))
        for call in calls { await call.value }
        #expect(rig.ids == [1, 2, 3, 4] && rig.transport.requestCount == 2)
    }

    @Test func twoCallsForANewQueryShareOneRequest() async {
        let calls = [await rig.start { await $0.load(rome) }, await rig.start { await $0.load(rome) }]
        await rig.transport.next().answer(.page([1, 2], of: 4, next: "after2"))
        for call in calls { await call.value }
        #expect(rig.ids == [1, 2] && rig.transport.requestCount == 1)
    }

    @Test func scrollingTheOldRowsDoesNotDisturbANewQuery() async {
        await rig.loadFirstPage(of: rome)
        let calls = [await rig.start { await $0.load(oslo) }, await rig.start { await $0.loadMore() }]
        let exchange = await rig.transport.next()
        #expect(exchange.query == "q=oslo" && !exchange.isCancelled)
        exchange.answer(.page([9], of: 1))
        for call in calls { await call.value }
        #expect(rig.ids == [9] && rig.transport.requestCount == 2)
    }

    @Test func goingBackToTheShownQueryDropsTheOneUnderWay() async {
        await rig.loadFirstPage(of: rome)
        let detour = await rig.start { await $0.load(oslo) }
        let late = await rig.transport.next()
        await rig.run(answering: .page([3, 4], of: 4)) { await $0.load(rome) }
        late.answer(.page([9], of: 1))
        await detour.value
        #expect(rig.ids == [1, 2, 3, 4] && store.requestedQuery == rome)
    }

    @Test func aRowThatScrollsAwayDoesNotStopItsPage() async {
        await rig.loadFirstPage(of: rome)
        let more = await rig.start { await $0.loadMore() }
        let exchange = await rig.transport.next()
        more.cancel()
        #expect(!exchange.isCancelled)
        exchange.answer(.page([3, 4], of: 4))
        await more.value
        #expect(rig.ids == [1, 2, 3, 4])
    }

    // MARK: Typing

    @Test func eachKeystrokeRestartsThePause() async {
        var calls: [Task<Void, Never>] = []
        for text in ["r", "ro", "rom"] {
            calls.append(await rig.start { await $0.search(text) })
            await rig.clock.nextSleep()
            rig.clock.advance(by: StoreRig.pause - .milliseconds(1))
        }
        for overtaken in calls.dropLast() { await overtaken.value }
        #expect(!store.isLoading && rig.transport.requestCount == 0)

        rig.clock.advance(by: .milliseconds(1))
        let exchange = await rig.transport.next()
        exchange.answer(.page([1], of: 1))
        await calls.last?.value
        #expect(exchange.query == "q=rom" && rig.ids == [1] && rig.transport.requestCount == 1)
    }

    @Test func typingAndDeletingALetterLoadsNothing() async {
        await rig.loadFirstPage(of: rome)
        for text in ["romeo", "rome"] {
            let call = await rig.start { await $0.search(text) }
            await rig.clock.nextSleep()
            guard text == "rome" else { continue }
            rig.clock.advance(by: StoreRig.pause)
            await call.value
        }
        #expect(rig.ids == [1, 2] && rig.transport.requestCount == 1)
    }

    @Test func aChosenQueryOvertakesTyping() async {
        let typing = await rig.start { await $0.search("ro") }
        await rig.clock.nextSleep()
        await rig.run(answering: .page([9], of: 1)) { await $0.load(oslo) }
        await typing.value
        #expect(store.query == oslo && rig.transport.requestCount == 1)
    }

    @Test func scrollingDuringThePauseDoesNotLoseTheText() async {
        await rig.loadFirstPage(of: rome)
        let typing = await rig.start { await $0.search("oslo") }
        await rig.run(answering: .page([3, 4], of: 4)) { await $0.load(rome) }
        await rig.requestAfterPause().answer(.page([9], of: 1))
        await typing.value
        #expect(store.query == oslo && rig.ids == [9])
    }
}
