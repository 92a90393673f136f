def test_eight_tick_processes_over_200_tasks_make_200_runs(home, model):
    for number in range(200):
        home.task(f"task-{number}", body=f"Job {number}.")
    processes = [home.start("tick", "--json", cold=True) for _ in range(8)]
    ran = [run["task"] for process in processes for run in process.wait().json]
    assert sorted(ran) == sorted(home.tasks()) and len(model.requests) == 200
    assert home.json("audit", "verify")["ok"]
