"""What an author does, for the inspector's tests."""

CALLERS_TOKEN = "the-callers-of-these-tests"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


class Author:
    def __init__(self, client, domain):
        self.client, self.domain, self.store = client, domain, client.app.state.service.store

    def talk(self, *replies, **options):
        self.earlier = []
        self.id = self.client.post("/api/dialogues", json={"domain": self.domain, **options}).json()["id"]
        self.say(*replies)

    def say(self, *replies):
        for reply in replies:
            said = {"text": reply} if isinstance(reply, str) else reply
            self.client.post(f"/api/dialogues/{self.id}/replies", json=said).raise_for_status()

    def ask(self, method, part, **options):
        return self.client.request(method, f"/inspector/dialogues/{self.id}{part}", **options)

    def reload(self):
        return self.ask("POST", "/reload").json()

    def replay(self, **settings):
        answer = self.ask("POST", "/replay", json=settings).json()
        return self.client.get(f"/api/dialogues/{answer['id']}").json()["turn"], answer["note"]

    def move_on(self, **settings):
        """A replay as the page asks for it. Gives the new dialogue's latest turn."""
        answer = self.ask("POST", "/replay", json=settings | {"earlier": self.earlier}).json()
        self.id, self.earlier = answer["id"], answer["earlier"]
        return self.turn

    @property
    def turn(self):
        return self.client.get(f"/api/dialogues/{self.id}").json()["turn"]

    @property
    def state(self):
        return self.ask("GET", "").json()

    @property
    def kept(self):
        return self.ask("GET", "/kept", params={"earlier": self.earlier}).json()
