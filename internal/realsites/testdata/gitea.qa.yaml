# Twenty cases on Gitea. Each run makes a repository of its own and deletes it,
# so the suite can run again and again on one database.
version: 1
name: Gitea
base_url: http://127.0.0.1:3000

facts:
  username: {value: tester, env: GITEA_USER}
  repo: notes-{run}
secrets:
  password: GITEA_PASSWORD

setup:
  - send: POST /api/v1/user/repos
    user: "{username}"
    password: "{password}"
    json: {name: "{repo}", description: Notes for the kitchen, auto_init: true}
  - send: POST /api/v1/repos/{username}/{repo}/labels
    user: "{username}"
    password: "{password}"
    json: {name: urgent, color: "#ee0701"}
cleanup:
  - {send: "DELETE /api/v1/repos/{username}/{repo}", user: "{username}", password: "{password}"}

roles:
  owner:
    start: /user/login
    steps:
      - sign in
    expect: {text: Milestones, controls: {Sign In: absent}}

cases:
  - name: A wrong password is refused
    tags: [sign-in]
    start: /user/login
    steps:
      - type {username} into Username or Email Address
      - type not-the-password into Password
      - click the Sign In button
    expect: {error: Username or password is incorrect}

  - name: Settings need a sign-in
    tags: [sign-in]
    start: /user/settings
    steps:
      - expect: {url: /user/login}
      - sign in
    expect: {url: /user/settings, text: Public Profile}

  - name: A visitor finds a repository
    tags: [search]
    steps:
      - click Explore
      - search for {repo}
      - click {repo}
    expect: {url: "/{username}/{repo}", text: [Notes for the kitchen, README.md]}

  - name: A search can find nothing
    tags: [search]
    start: /explore/repos
    steps:
      - search for {unique}
    expect: {text: No matching results found, no_text: "{repo}"}

  - name: A private repository is created
    tags: [repositories]
    role: owner
    start: /repo/create
    facts: {title: "new-{unique}"}
    cleanup:
      - {send: "DELETE /api/v1/repos/{username}/{title}", user: "{username}", password: "{password}", status: [204, 404]}
    steps:
      - type {title} into Repository Name
      - tick Make repository private
      - click Create Repository
    expect: {url: "/{username}/{title}", text: [Private, Quick Guide]}

  - name: A repository's name cannot be used twice
    tags: [repositories]
    role: owner
    start: /repo/create
    steps:
      - type {repo} into Repository Name
      - click Create Repository
    expect: {error: The repository name is already used}

  - name: A repository is deleted
    tags: [repositories]
    role: owner
    irreversible: allow
    facts: {title: "old-{unique}"}
    setup:
      - {send: POST /api/v1/user/repos, user: "{username}", password: "{password}", json: {name: "{title}"}}
    cleanup: # the 404 proves that it has gone
      - {send: "DELETE /api/v1/repos/{username}/{title}", user: "{username}", password: "{password}", status: 404}
    start: /{username}/{title}/settings
    steps:
      - click Delete This Repository
      - type {title} into Repository Name in the dialog
      - click Delete Repository
    expect: {text: The repository has been deleted}

  - name: A repository's website is changed
    tags: [repositories, settings]
    role: owner
    start: /{username}/{repo}/settings
    steps:
      - type https://example.com/{unique} into Website
      - click the first Update Settings button
    expect:
      text: The repository settings have been updated
      controls: {Website: {value: "https://example.com/{unique}"}}

  - name: A repository is starred
    tags: [repositories]
    role: owner
    start: /{username}/{repo}
    steps:
      - click Star
      - expect: {controls: {Unstar: present}}
      - go to {base_url}/{username}?tab=stars
    expect: {text: "{repo}"}

  - name: A file's history is shown
    tags: [code]
    start: /{username}/{repo}
    steps:
      - click the first README.md link
      - click History
    expect: {url: /commits/branch/main/README.md, text: Initial commit}

  - name: An issue is opened
    tags: [issues]
    role: owner
    start: /{username}/{repo}/issues
    facts: {title: "Descale the kettle {unique}"}
    steps:
      - click New Issue
      - type {title} into Title
      - type It has gone white inside into Leave a comment
      - click Create Issue
    expect: {text: ["{title}", It has gone white inside], controls: {Close Issue: enabled}}

  - name: An issue gets a comment
    tags: [issues, comments]
    role: owner
    setup: &issue
      - send: POST /api/v1/repos/{username}/{repo}/issues
        user: "{username}"
        password: "{password}"
        json: {title: "Order filters {unique}"}
        save: {issue: number}
    start: /{username}/{repo}/issues/{issue}
    steps:
      - type Two boxes will do into Leave a comment
      - click the Comment button
    expect: {text: Two boxes will do, url: "#issuecomment-"}

  - name: An issue is closed and reopened
    tags: [issues]
    role: owner
    irreversible: allow # Gitea marks Close Issue as dangerous
    setup: *issue
    start: /{username}/{repo}/issues/{issue}
    steps:
      - click Close Issue
      - expect: {text: closed this issue}
      - click Reopen Issue
    expect: {text: reopened this issue}

  - name: An issue is renamed
    tags: [issues]
    role: owner
    setup: *issue
    start: /{username}/{repo}/issues/{issue}
    steps:
      - click the Edit button
      - type Order beans into the first textbox
      - click Save
    expect: {text: "changed title from Order filters {unique} to Order beans"}

  - name: An issue is given a label
    tags: [issues, labels]
    role: owner
    setup: *issue
    start: /{username}/{repo}/issues
    steps:
      - tick the checkbox next to Order filters {unique}
      - choose urgent from Label
      - open Order filters {unique}
    expect: {text: added the urgent label}

  - name: Closed issues are listed apart
    tags: [issues, search]
    setup:
      - send: POST /api/v1/repos/{username}/{repo}/issues
        user: "{username}"
        password: "{password}"
        json: {title: "Mend the tap {unique}", closed: true}
    start: /{username}/{repo}/issues
    steps:
      - expect: {text: Milestones, no_text: "Mend the tap {unique}"}
      - click Closed
    expect: {text: "Mend the tap {unique}", url: state=closed}

  - name: A label is created
    tags: [labels]
    role: owner
    start: /{username}/{repo}/labels
    facts: {label: "chore-{unique}"}
    steps:
      - click New Label
      - type {label} into Name
      - 'type "#00aabb" into Color'
      - click Save
    expect: {text: "{label}"}

  - name: A milestone is created
    tags: [milestones]
    role: owner
    group: milestone
    start: /{username}/{repo}/milestones
    steps:
      - click New Milestone
      - type Spring clean into Title
      - click Create Milestone
    expect: {text: The milestone "Spring clean" has been created}

  - name: The milestone is closed
    tags: [milestones]
    role: owner
    group: milestone
    start: /{username}/{repo}/milestones
    steps:
      - click the Close link
    expect: {text: [0 Open, 1 Closed]}

  - name: A profile is changed
    tags: [settings]
    role: owner
    start: /user/settings
    facts: {place: "Kitchen {unique}"}
    steps:
      - type {place} into Location
      - click Update Profile
      - expect: {text: Your profile has been updated}
      - go to {base_url}/{username}
    expect: {text: "{place}"}
