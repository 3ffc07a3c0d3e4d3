from app.workspace.events import Event


def test_listeners_hear_in_the_order_that_they_came():
    event = Event()
    heard = []
    event.subscribe(lambda word: heard.append(f"first: {word}"))
    event.subscribe(lambda word: heard.append(f"second: {word}"))
    event.emit("go")
    assert heard == ["first: go", "second: go"]


def test_a_listener_that_an_earlier_one_removes_is_not_called():
    event = Event()
    heard = []

    def late():
        heard.append("late")

    def early():
        heard.append("early")
        event.unsubscribe(late)

    event.subscribe(early)
    event.subscribe(late)
    event.emit()
    assert heard == ["early"]
