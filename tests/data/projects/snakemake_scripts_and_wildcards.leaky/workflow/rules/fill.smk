rule fill:
    input:
        config["raw"] + "/{city}.csv",
    output:
        temp("filled/{city}.csv"),
    script:
        "../scripts/fill.py"
