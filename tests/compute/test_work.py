import threading

from dw2v_core.compute import work


def test_a_thread_that_waits_for_anothers_work_hears_its_progress():
    heard, order = threading.Event(), []

    def second():
        with work.alone("index", lambda *report: (order.append(report), heard.set())):
            order.append("second")

    with work.alone("index", None) as report:
        report("Indexing", 3, 7)
        assert not work.is_awaited()
        (waiting := threading.Thread(target=second)).start()
        assert heard.wait(60)
        assert work.is_awaited()
        order.append("first")
    waiting.join()
    assert order[0] == ("Indexing", 3, 7)
    assert [each for each in order if isinstance(each, str)] == ["first", "second"]
