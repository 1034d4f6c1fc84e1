# Saves a snapshot of every host as SNAPSHOTS/HOST.json. It needs no root on them.
#   ansible-playbook -i inventory -e gpuwhy_binary=$PWD/bin/gpuwhy -e snapshots=$PWD/snapshots gather.yml
- name: Gather gpuwhy snapshots
  hosts: all
  gather_facts: false
  tasks:
    - name: Make gpuwhy's cache folder
      ansible.builtin.file: {path: ~/.cache/gpuwhy, state: directory, mode: "0700"}

    - name: Copy gpuwhy there
      ansible.builtin.copy: {src: "{{ gpuwhy_binary }}", dest: ~/.cache/gpuwhy/gpuwhy, mode: "0700"}

    - name: Check the host
      ansible.builtin.command: ~/.cache/gpuwhy/gpuwhy check --json
      register: check
      changed_when: false
      # 1 is a fault and 3 is undecided. Both are answers.
      failed_when: check.rc not in [0, 1, 3]

    - name: Make the folder for the snapshots
      ansible.builtin.file: {path: "{{ snapshots }}", state: directory, mode: "0755"}
      delegate_to: localhost
      run_once: true

    - name: Save the snapshot
      ansible.builtin.copy: {content: "{{ check.stdout }}\n", dest: "{{ snapshots }}/{{ inventory_hostname }}.json", mode: "0644"}
      delegate_to: localhost
