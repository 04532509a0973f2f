"""A lesson on a running site."""


class Lesson:
    def __init__(self, teacher, ref):
        self.teacher, self.ref, self.path = teacher, ref, f"/lessons/{ref}"

    @classmethod
    def given_to(cls, classroom, slug="fifths"):
        """A class's copy of a ready lesson."""
        body = {"classroom": classroom.id}
        return cls(
            classroom.teacher, classroom.teacher.api("POST", f"/lessons/{slug}/copies", json=body)
        )

    @property
    def steps(self):
        """With their right answers."""
        return self.teacher.api("GET", f"{self.path}/plan")["plan"]["steps"]

    def edit(self, change):
        """Apply `change` to the plan, and save it."""
        bench = self.teacher.api("GET", f"{self.path}/plan")
        change(bench["plan"])
        body = {"plan": bench["plan"], "version": bench["version"]}
        return self.teacher.http.put(f"/api{self.path}/plan", json=body)

    def step(self, person, id):
        return person.api("GET", f"{self.path}/steps/{id}")

    def choose(self, person, question, choice):
        return person.api("PUT", f"{self.path}/questions/{question}", json={"choice": choice})

    def write(self, person, step, pitch):
        task = self.step(person, step)["task"]
        body = {"pitch": pitch, "turn": task["checked"]["turn"] if task["checked"] else 0}
        return person.api("PUT", f"{self.path}/exercises/{task['id']}", json=body)

    def finish(self, person):
        for step in self.steps:
            for question in step["questions"]:
                self.choose(person, question["id"], question["right"])
            self.write(person, step["id"], step["task"]["original"]["pitch"])

    def states(self, person):
        """Of each screen that has something to answer."""
        screens = person.api("GET", self.path)["screens"]
        return {f"{s['step']}/{s['stage']}": s["state"] for s in screens if s["state"]}


def wrong_option(question):
    return next(option["id"] for option in question["options"] if option["id"] != question["right"])


def in_parallel(task):
    """A harmonisation in which every voice copies the tune."""
    return [
        [given or chord[0] - below for given, below in zip(chord, (0, 5, 12, 24), strict=True)]
        for chord in task["start"]
    ]
